package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	defaultFile = "config.yaml"
	syntaxHint  = "write each setting as `key: value`, with an ASCII colon and an ordinary space"
)

var (
	errNeedsQuotes = errors.New("a value that starts with *, &, ! or { needs quotes")

	// keyName is as much of an unknown key as is safe to show: in `admin_key:secret: x` the key holds the secret.
	keyName = regexp.MustCompile(`^[\pL\d_.-]*`)
)

// readSettingsFile returns the values in the file at path, or in config.yaml if there is one, for viper to layer.
func readSettingsFile(path string, settings []setting) (map[string]any, error) {
	name := cmp.Or(path, defaultFile)
	text, err := readText(name)
	if path == "" && errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	values := map[string]any{}
	for documents := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		switch err := documents.Decode(&document); {
		case errors.Is(err, io.EOF):
			return values, nil
		case err != nil && strings.Contains(err.Error(), "unknown anchor"): // the one YAML error that quotes a value
			return nil, fmt.Errorf("%s: %w", name, errNeedsQuotes)
		case err != nil:
			return nil, fmt.Errorf("%s: %w (%s)", name, err, syntaxHint)
		}
		if err := collect(values, document.Content[0], settings); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
}

func collect(values map[string]any, root *yaml.Node, settings []setting) error {
	if root.Kind != yaml.MappingNode && root.Tag != "!!null" {
		return fmt.Errorf("line %d: %s", root.Line, syntaxHint)
	}
	for pair := range slices.Chunk(root.Content, 2) {
		key, line := strings.ToLower(pair[0].Value), pair[0].Line
		i := slices.IndexFunc(settings, func(s setting) bool { return s.key == key })
		if i < 0 {
			return fmt.Errorf("line %d: %q is not a setting; docs/configuration.md lists them", line, keyName.FindString(pair[0].Value))
		}
		if _, repeated := values[key]; repeated {
			return fmt.Errorf("line %d: %s is given twice", line, key)
		}
		if pair[1].Kind == yaml.SequenceNode && !settings[i].list {
			return fmt.Errorf("line %d: %s: takes one value, not a list; one that starts with [ needs quotes", line, key)
		}
		text, err := textOf(pair[1])
		if err != nil {
			return fmt.Errorf("line %d: %s: %w", line, key, err)
		}
		values[key] = text
	}
	return nil
}

// textOf gives a value as its variable would hold it. YAML's own types would turn the password 0123 into 83.
func textOf(node *yaml.Node) (string, error) {
	switch {
	case node.Kind == yaml.MappingNode, node.Anchor != "", node.Style&yaml.TaggedStyle != 0:
		return "", errNeedsQuotes
	case node.Tag == "!!null":
		return "", nil
	case node.Kind == yaml.ScalarNode:
		return node.Value, nil
	}
	items := make([]string, len(node.Content))
	for i, item := range node.Content {
		var err error
		if items[i], err = textOf(item); err != nil {
			return "", err
		}
	}
	return strings.Join(items, ","), nil
}

// readText reads UTF-8, or UTF-16 with a byte order mark. Its error leaves out the path, which may be a misplaced secret.
func readText(path string) (string, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return "", errors.Unwrap(err)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), raw)
	if err != nil {
		return "", errors.New("not UTF-8 text: save it as UTF-8")
	}
	return string(text), nil
}
