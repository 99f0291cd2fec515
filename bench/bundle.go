//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	bundleFiles  = 1_000
	bundleTarget = 1.3
	bundleFolder = "bundle"
	unbundled    = "unbundled.mlir"
)

var callPattern = regexp.MustCompile(`call (@\w+)\(`)

// writeBundle writes the largest module twice: whole, and spread over files that declare what they call.
func writeBundle(folder string, seed uint64) error {
	var generated strings.Builder
	if err := generate(&generated, modules[0].shape, seed); err != nil {
		return err
	}
	const keyword = "func.func "
	whole := strings.ReplaceAll(generated.String(), keyword+"private ", keyword)
	files := map[string]string{unbundled: whole, bundleFolder + "/assay.toml": `sources = ["**/*.mlir"]` + "\n"}
	functions := strings.Split(whole, keyword)[1:]
	for i := range bundleFiles {
		text := keyword + strings.Join(functions[i*len(functions)/bundleFiles:(i+1)*len(functions)/bundleFiles], keyword)
		for _, call := range callPattern.FindAllStringSubmatch(text, -1) {
			if name := call[1]; !strings.Contains(text, keyword+name+"(") && !strings.Contains(text, "private "+name+"(") {
				text = keyword + "private " + name + signature + "\n" + text
			}
		}
		files[fmt.Sprintf("%s/part%02d/file%03d.mlir", bundleFolder, i/50, i)] = text
	}
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) bundle() error {
	if err := writeBundle(s.scratch, s.seed); err != nil {
		return err
	}
	var sums [2]string
	for i, name := range []string{bundleFolder, unbundled} {
		var err error
		if sums[i], err = command(s.path("result"), s.assay, "eval", "--entry=checksum", s.path(name)).text(); err != nil {
			return err
		}
	}
	if sums[0] != sums[1] {
		return fmt.Errorf("the bundle gives %s, and the same IR in one file gives %s", sums[0], sums[1])
	}
	costs, err := race(s.runs,
		command(os.DevNull, s.assay, "verify", s.path(bundleFolder)), command(os.DevNull, s.assay, "verify", s.path(unbundled)))
	if err != nil {
		return err
	}
	ratio := speedup(costs[1], costs[0])
	heading("verify of a bundle against the same IR in one file", "Input", "Bundle", "One file", "Ratio", "Target")
	row(fmt.Sprintf("%s in %d files", modules[0].title, bundleFiles), milliseconds(costs[0].time), milliseconds(costs[1].time),
		times(ratio), target(fmt.Sprintf("%gx", bundleTarget), ratio <= bundleTarget))
	return nil
}
