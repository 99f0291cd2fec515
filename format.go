package assay

import (
	"context"
	"io"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/syntax"
)

// ReformatOptions configure [Context.Reformat].
type ReformatOptions struct {
	// Generic writes every op in the generic form.
	Generic bool
	// Lossless is for text that is to replace its source. It makes it an error that the
	// module is not well formed, or that a comment or name would be lost, as only Generic can cause.
	Lossless bool
}

// Reformat writes a file's text in the layout of [Module.Format], with its comments, single blank
// lines, names and literals. If the module is not well formed, ops take the generic form where that loses nothing.
func (c *Context) Reformat(ctx context.Context, w io.Writer, in Input, options ReformatOptions) error {
	var layout syntax.Layout
	m, err := c.parse(ctx, in, &layout)
	if err != nil {
		return err
	}
	printing, err := m.printOptions(ctx, options.Generic, options.Lossless)
	if err != nil {
		return err
	}
	return m.phase(ctx, "print", func() error {
		text, loss, err := layout.Format(ctx, printing)
		if err == nil && options.Lossless && text != in.Text {
			if loss == nil {
				loss, err = c.readBack(ctx, Input{Name: in.Name, Text: text}, &layout)
			}
			if loss != nil {
				return diag.Errorf(loss.Pos, diag.LossyFormat, "formatting would lose %s, so the file is left as it is; print to another file instead", loss.What)
			}
		}
		if err == nil {
			_, err = io.WriteString(w, text)
		}
		return err
	})
}

// readBack parses formatted text and holds it to the original, so that no bug in formatting can cost a comment.
func (c *Context) readBack(ctx context.Context, formatted Input, original *syntax.Layout) (*syntax.Loss, error) {
	var layout syntax.Layout
	if _, err := c.parse(ctx, formatted, &layout); ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return &syntax.Loss{What: "its meaning, as the result does not parse"}, nil //nolint:nilerr // the error is about text that the user never sees
	}
	if lacking := layout.Lacks(original); lacking != "" {
		return &syntax.Loss{What: lacking}, nil
	}
	return nil, nil
}

// printOptions finds out whether the module is well formed, where that matters.
func (m *Module) printOptions(ctx context.Context, generic, mustBeValid bool) (syntax.PrintOptions, error) {
	if generic && !mustBeValid {
		return syntax.PrintOptions{Generic: true}, nil
	}
	valid, err := m.wellFormed(ctx)
	if !valid && !mustBeValid {
		err = nil
	}
	return syntax.PrintOptions{Generic: generic, Valid: valid}, err
}
