package repository

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/seckill/seckill/internal/teststore"
	"github.com/seckill/seckill/model"
)

var cityCentre = model.Place{X: 120.25, Y: 30.25}

// cityOfShops holds shops of ten types, spread over half a degree square.
func cityOfShops(t testing.TB, hundreds int) *Database {
	cfg := teststore.Config(t)
	open := func() (*Database, error) { return OpenMySQL(t.Context(), cfg.MySQLDSN, nil) }
	if cfg.Embedded() {
		open = func() (*Database, error) { return OpenSQLite(cfg.DataDir) }
	}
	d, err := open()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, d.Close()) })
	_, err = d.Migrate(t.Context())
	require.NoError(t, err)
	require.NoError(t, d.patient.Exec(`INSERT INTO tb_shop (name, type_id, x, y)
		WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 999)
		SELECT 'Noodle house', 1 + b.i % 10, 120 + b.i / 200.0, 30 + a.i / ? FROM n a, n b WHERE a.i < ? AND b.i < 100`, 2*float64(hundreds)+0.5, hundreds).Error)
	if d.dialect.remote {
		require.NoError(t, d.patient.Exec("ANALYZE TABLE tb_shop").Error)
	}
	return d
}

func TestSearchesByTypeAndByDistanceUseTheirIndexes(t *testing.T) {
	t.Parallel()
	d := cityOfShops(t, 1000)
	plan := func(query *gorm.DB) string {
		explain := "EXPLAIN QUERY PLAN ?"
		if d.dialect.remote {
			explain = "EXPLAIN ?"
		}
		var steps []map[string]any
		require.NoError(t, d.patient.Raw(explain, query).Scan(&steps).Error)
		var text string
		for _, step := range steps {
			text += fmt.Sprintf("%v %v %v %v\n", step["table"], step["type"], step["key"], step["detail"])
		}
		return text
	}
	assert.Regexp(t, `tb_shop (ref|range) shop_by_type|SEARCH tb_shop USING COVERING INDEX shop_by_type`, plan(shopsOfType(d.patient, 3, 2)))
	assert.Regexp(t, `tb_shop range shop_by_place|SEARCH tb_shop USING COVERING INDEX shop_by_place \(type_id=\? AND y>\? AND y<\?\)`,
		plan(shopsNear(d.patient, 3, cityCentre, 2)))
}

func BenchmarkSearchIn100000Shops(b *testing.B) {
	d := cityOfShops(b, 1000)
	for name, search := range map[string]func() ([]model.FoundShop, error){
		"type":          func() ([]model.FoundShop, error) { return d.ShopsOfType(b.Context(), 3, 1) },
		"distance":      func() ([]model.FoundShop, error) { return d.ShopsNear(b.Context(), 3, cityCentre, 1) },
		"name not held": func() ([]model.FoundShop, error) { return d.ShopsNamed(b.Context(), "pizza", 1) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := search()
				require.NoError(b, err)
			}
		})
	}
}
