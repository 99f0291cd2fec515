package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/assay/assay/internal/cli/clitest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){name: main}) }

func TestScripts(t *testing.T) { clitest.Run(t) }
