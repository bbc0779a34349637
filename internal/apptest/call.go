package apptest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// JSON is a request body.
type JSON = map[string]any

// Answer is a response, with its envelope read if it has one.
type Answer struct {
	Success    bool            `json:"success"`
	Data       json.RawMessage `json:"data"`
	NextCursor string          `json:"nextCursor"`
	Code       string          `json:"code"`
	ErrorMsg   string          `json:"errorMsg"`
	Field      string          `json:"field"`
	OrderID    string          `json:"orderId"`

	Status int         `json:"-"`
	Header http.Header `json:"-"`
	Body   []byte      `json:"-"`
	t      testing.TB
}

// Call sends a request as the holder of a token or key. A body that is a string goes as it is, any other
// as JSON. Headers are pairs of name and value. An answer that departs from the OpenAPI file fails the test.
func (s *Site) Call(method, path, credential string, body any, headers ...string) Answer {
	s.t.Helper()
	var payload []byte
	if text, raw := body.(string); raw {
		payload = []byte(text)
	} else if body != nil {
		var err error
		payload, err = json.Marshal(body)
		require.NoError(s.t, err)
	}
	url := s.URLs[s.turn.Add(1)%int64(len(s.URLs))] + path
	request, err := http.NewRequestWithContext(s.t.Context(), method, url, bytes.NewReader(payload))
	require.NoError(s.t, err)
	if credential != "" {
		request.Header.Set("Authorization", credential)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := s.client.Do(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	answer := Answer{Status: response.StatusCode, Header: response.Header, t: s.t}
	answer.Body, err = io.ReadAll(response.Body)
	require.NoError(s.t, err)
	if bytes.HasPrefix(answer.Body, []byte(`{"success"`)) {
		require.NoError(s.t, json.Unmarshal(answer.Body, &answer))
		if err := TheContract().Check(method, path, answer); err != nil {
			s.t.Errorf("%s %.200s departs from handler/openapi.yaml: %v\n%d %.500s", method, path, err, answer.Status, answer.Body)
		}
	}
	return answer
}

// Get is Call with GET.
func (s *Site) Get(path, credential string, headers ...string) Answer {
	s.t.Helper()
	return s.Call(http.MethodGet, path, credential, nil, headers...)
}

// Post is Call with POST.
func (s *Site) Post(path, credential string, body any, headers ...string) Answer {
	s.t.Helper()
	return s.Call(http.MethodPost, path, credential, body, headers...)
}

// OK requires success.
func (a Answer) OK() Answer {
	a.t.Helper()
	require.True(a.t, a.Success, "%d %s", a.Status, a.Body)
	return a
}

// Refused requires a refusal with this status and code.
func (a Answer) Refused(status int, code string) Answer {
	a.t.Helper()
	require.True(a.t, a.Status == status && a.Code == code, "want %d %s, got %d %s", status, code, a.Status, a.Body)
	return a
}

// Data requires success and reads the answer's data.
func Data[T any](a Answer) (data T) {
	a.t.Helper()
	require.NoError(a.t, json.Unmarshal(a.OK().Data, &data), "%s", a.Body)
	return data
}

// AtOnce releases n calls together and returns their answers in order.
func AtOnce(n int, call func(i int) Answer) []Answer {
	answers, start := make([]Answer, n), make(chan struct{})
	var calls sync.WaitGroup
	for i := range n {
		calls.Go(func() {
			<-start
			answers[i] = call(i)
		})
	}
	close(start)
	calls.Wait()
	return answers
}

// Outcomes counts answers by code, and successes as "OK".
func Outcomes(answers []Answer) map[string]int {
	counts := map[string]int{}
	for _, a := range answers {
		if a.Success {
			counts["OK"]++
		} else {
			counts[a.Code]++
		}
	}
	return counts
}
