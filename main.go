// Command seckill is a coupon flash-sale backend.
package main

import (
	"os"

	"github.com/seckill/seckill/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
