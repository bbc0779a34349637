// Command bare is the benchmark's yardstick: Gin with no login and no rule.
//
//	bare ADDRESS MYSQL_DSN
package main

import (
	"database/sql"
	"log"
	"net/http"
	"os"
	"sync/atomic"

	"github.com/gin-gonic/gin"
	_ "github.com/go-sql-driver/mysql"
)

type answer struct {
	Success bool  `json:"success"`
	Data    int64 `json:"data,string"`
}

func main() {
	db, err := sql.Open("mysql", os.Args[2]+"?interpolateParams=true")
	if err != nil {
		log.Fatal(err)
	}
	var ids atomic.Int64
	ids.Store(1 << 59)

	gin.SetMode(gin.ReleaseMode)
	routes := gin.New()
	routes.POST("/voucher-order/seckill/:id", func(c *gin.Context) {
		c.JSON(http.StatusOK, answer{true, ids.Add(1)})
	})
	routes.POST("/insert/:id", func(c *gin.Context) {
		id := ids.Add(1)
		const insert = "INSERT INTO tb_voucher_order (id, user_id, voucher_id) VALUES (?, ?, ?)"
		if _, err := db.ExecContext(c.Request.Context(), insert, id, id, c.Param("id")); err != nil {
			c.AbortWithStatus(http.StatusServiceUnavailable)
			return
		}
		c.JSON(http.StatusOK, answer{true, id})
	})
	log.Fatal(routes.Run(os.Args[1]))
}
