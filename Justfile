# List the recipes.
default:
    @just --list

# Build the static binaries bin/assay and bin/assay-fuzz.
build:
    CGO_ENABLED=0 go build -trimpath -o bin/ ./cmd/assay ./cmd/assay-fuzz

# Run the tests. Those that need LLVM or MLIR 22 skip without it.
test *flags:
    go test {{ flags }} ./...

# Run go vet and golangci-lint.
lint:
    go vet ./...
    go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0 run

# Measure beside MLIR 22, Lua 5.4, clang 22, g++ and rustc; -only and -runs shorten it.
bench *flags: build
    go run ./bench -assay bin/assay {{ flags }}

# Run conformance suites from ../shared, which is not part of this repository.
conform *suites="accept reject run --tier core": build
    python3 ../shared/tools/conform.py --assay bin/assay {{ suites }}

# Build the archives for Linux, macOS and Windows in bin/dist; -version names them.
dist *flags:
    go run ./dist {{ flags }}
