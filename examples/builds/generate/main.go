// Command generate embeds a module that go generate has verified and folded, and calls it.
package main

//go:generate assay fold squares.mlir --strict -o squares.folded

import (
	"context"
	_ "embed"
	"fmt"
	"log"

	"github.com/assay/assay"
)

//go:embed squares.folded
var folded string

func main() {
	ctx := context.Background()
	m, err := assay.New(assay.Options{}).Parse(ctx, "squares.folded", folded)
	if err != nil {
		log.Fatal(err)
	}
	square, err := assay.Compile[func(context.Context, int) (int32, error)](ctx, m, "square", assay.EvalOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(square(ctx, 12))
}
