//go:build unix

package assay_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/assay/assay/internal/irtest"
)

// copyExamples lays them out beside the Bazel rules, as an archive does, and returns the folder examples/builds.
func copyExamples(t *testing.T) string {
	t.Helper()
	top := t.TempDir()
	for _, folder := range []string{"examples", "bazel"} {
		if err := os.CopyFS(filepath.Join(top, folder), os.DirFS(folder)); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(top, "examples/builds")
}

func TestMakeAndNinjaExamples(t *testing.T) {
	for _, tool := range []string{"make", "ninja"} {
		t.Run(tool, func(t *testing.T) {
			t.Parallel()
			irtest.Tool(t, tool)
			folder, build := copyExamples(t), "CLANG="+irtest.Tool(t, "clang-22")+" "+tool+" >log 2>&1 && ./hash"
			if got := mustRun(t, folder, build); got != "1184365070\n" {
				t.Errorf("the program printed %q", got)
			}
			awaitLaterTime(t, folder)
			got := mustRun(t, folder, "echo 'memref.global constant @key : memref<4xi32> = dense<0>' > ../bundle/src/key.mlir && "+build)
			if want := mustRun(t, folder, "assay eval ../bundle"); strings.TrimSpace(got)+" : i32\n" != want {
				t.Errorf("after a change the program printed %q, want %q", got, want)
			}
		})
	}
}

func TestGoGenerateExample(t *testing.T) {
	t.Parallel()
	folder := filepath.Join(copyExamples(t), "generate")
	if got, want := mustRun(t, folder, ": > squares.folded && go generate main.go && cat squares.folded"), readFile(t, "examples/builds/generate/squares.folded"); got != want {
		t.Errorf("go generate gives\n%sbut the example has\n%s", got, want)
	}
}

func TestGitHubExample(t *testing.T) {
	t.Parallel()
	const workflow = "examples/builds/github.yml"
	folder, text := t.TempDir(), readFile(t, workflow)
	writeFiles(t, folder, map[string]string{"ir/good.mlir": "", "ir/bad.mlir": "\nwrong"})
	if output, err := shell(t, folder, regexp.MustCompile(`run: (assay .*)`).FindStringSubmatch(text)[1]); err == nil {
		t.Errorf("the step passed a wrong file\n%s", output)
	}
	log, err := sarif.Open(filepath.Join(folder, regexp.MustCompile(`sarif_file: (.*)`).FindStringSubmatch(text)[1]))
	if err != nil || len(log.Runs[0].Results) != 1 || *log.Runs[0].Results[0].Locations[0].PhysicalLocation.ArtifactLocation.URI != "ir/bad.mlir" {
		t.Errorf("the step left %+v: %v", log, err)
	}
	t.Run("actionlint", func(t *testing.T) { run(t, 0, "", irtest.Tool(t, "actionlint"), workflow) })
}

// offlineBazel returns a command that builds all of a workspace. Bazel's own module would fetch
// the rules of other languages, so one that has only what the example loads stands in for it.
func offlineBazel(t *testing.T) string {
	t.Helper()
	irtest.Tool(t, "bazel")
	home := t.TempDir()
	writeFiles(t, home, map[string]string{
		"tools/MODULE.bazel": `module(name = "bazel_tools")`,
		"tools/tools/BUILD":  `platform(name = "host_platform", visibility = ["//visibility:public"])`,
	})
	mustRun(t, home, "mkdir registry && ln -s ../../out/install/embedded_tools/tools/build_defs tools/tools")
	t.Cleanup(func() { _ = exec.Command("chmod", "-R", "u+w", home).Run() }) // or the folder cannot be removed
	// Each build starts from nothing but the disk cache.
	return strings.ReplaceAll("mkdir -p HOME/out && chmod -R u+w HOME/out && rm -r HOME/out && "+
		"bazel --batch --ignore_all_rc_files --output_base=HOME/out --host_jvm_args=-XX:TieredStopAtLevel=1 "+
		"build //... --registry=file://HOME/registry --override_module=bazel_tools=HOME/tools --override_repository=bazel_tools=HOME/tools "+
		"--repository_disable_download --lockfile_mode=off --worker_verbose --worker_max_instances=1 --disk_cache=HOME/cache", "HOME", home)
}

func TestBazelExample(t *testing.T) {
	t.Parallel()
	bazel := offlineBazel(t)
	build := func(workspace, flags, want string) string {
		t.Helper()
		if log := mustRun(t, workspace, "cp "+binary+" . && "+bazel+flags); !strings.Contains(log, want) {
			t.Fatalf("Bazel did not say %q:\n%s", want, log)
		}
		return mustRun(t, workspace, "cat bazel-bin/program.ll bazel-bin/library.mlir bazel-bin/checked.verified")
	}
	first, second := filepath.Join(copyExamples(t), "bazel"), filepath.Join(copyExamples(t), "bazel")
	writeFiles(t, first, map[string]string{"src/undeclared.mlir": "this would fail the build, if a glob could see it"})
	want := build(first, "", "3 worker")
	if !strings.Contains(want, "ret i32 144") {
		t.Errorf("the build gave\n%s", want)
	}
	if build(second, "", "3 disk cache hit") != want || build(filepath.Join(copyExamples(t), "bazel"), " --disk_cache= --strategy=Assay=local", "3 local") != want {
		t.Error("the outputs depend on the workspace's place, or on the worker")
	}
}

func TestPersistentWorker(t *testing.T) {
	t.Parallel()
	flagfile := filepath.Join(t.TempDir(), "flags")
	writeFiles(t, filepath.Dir(flagfile), map[string]string{"flags": "\uFEFFeval\r\nexamples/bundle"})
	exchanges := []struct {
		arguments string
		status    int
		output    string
	}{
		{`["eval", "examples/bundle", "--max-steps=1"]`, 1, "[step-quota]"},
		{`["eval", "examples/bundle"]`, 0, "1184365070 : i32\n"},
		{`["--flagfile=` + flagfile + `"]`, 0, "1184365070 : i32\n"},
		{`["fold", "-"]`, 0, "module {"},
		{`["verify", "absent.mlir"]`, 2, "absent.mlir"},
		{`null`, 2, "name a command"},
		{`["verify", "examples/bundle", "--bundle-file", "examples/bundle/src/main.mlir"]`, 1, `"dialects/bits.mlir" matches no file`},
		{`["verify", "examples/bundle", "--bundle-file", "../main.mlir"]`, 2, "must lie below"},
	}
	var requests strings.Builder
	for _, e := range exchanges {
		requests.WriteString(`{"arguments": ` + e.arguments + `, "inputs": [], "requestId": 7}`)
	}
	stdout, _ := run(t, 0, requests.String(), binary, "--persistent_worker")
	responses := json.NewDecoder(strings.NewReader(stdout))
	for _, e := range exchanges {
		var got struct {
			ExitCode, RequestID int
			Output              string
		}
		if err := responses.Decode(&got); err != nil || got.ExitCode != e.status || got.RequestID != 7 || !strings.Contains(got.Output, e.output) {
			t.Errorf("%s gave %+v, %v", e.arguments, got, err)
		}
	}
	// Bazel starts a worker with the arguments that come before an action's flag file.
	if stdout, _ := run(t, 0, `{"arguments": ["examples/bundle"]}`, binary, "eval", "--max-steps=1", "--persistent_worker"); !strings.Contains(stdout, "[step-quota]") {
		t.Errorf("a worker with arguments of its own gave %q", stdout)
	}
	if _, complaint := run(t, 1, "", binary, "--max-steps=1", "--flagfile="+flagfile); !strings.Contains(complaint, "[step-quota]") {
		t.Errorf("a flag file after other arguments gave %q", complaint)
	}
	if _, complaint := run(t, 2, "\x12\x04", binary, "--persistent_worker"); !strings.Contains(complaint, "requires-worker-protocol") {
		t.Errorf("a request in protobuf gave %q", complaint)
	}
}
