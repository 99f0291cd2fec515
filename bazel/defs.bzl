"""Rules that run Assay. An action sees only the files that it declares, even in a worker with no sandbox."""

_TOOLCHAIN = Label("//:toolchain_type")

def _toolchain(ctx):
    return [platform_common.ToolchainInfo(assay = ctx.attr.assay[DefaultInfo].files_to_run, triple = ctx.attr.triple)]

assay_toolchain = rule(
    doc = "One assay binary, and the machine that it computes for.",
    implementation = _toolchain,
    attrs = {
        "assay": attr.label(mandatory = True, allow_single_file = True, executable = True, cfg = "exec"),
        "triple": attr.string(mandatory = True, doc = "Given to --target, so that no result depends on where its action ran."),
    },
)

def _glob_of(file, manifest):
    """Returns the glob that matches just this file, from the manifest's folder."""
    path = _without_root(file)
    for special in "\\*?[]{},".elems():
        path = path.replace(special, "\\" + special)
    return "../" * _without_root(manifest).count("/") + path

def _without_root(file):
    return file.path.removeprefix(file.root.path + "/") if file.root.path else file.path

def _manifest(ctx):
    if ctx.file.manifest:
        return ctx.file.manifest
    manifest = ctx.actions.declare_file(ctx.label.name + ".toml")

    # An array of strings in JSON is one in TOML too.
    ctx.actions.write(manifest, "sources = %s\n" % json.encode([_glob_of(file, manifest) for file in ctx.files.srcs]))
    return manifest

def _run(ctx, command, output_flag, extension):
    toolchain = ctx.toolchains[_TOOLCHAIN]
    manifest = _manifest(ctx)
    files = [manifest] + ctx.files.srcs
    output = ctx.actions.declare_file(ctx.label.name + extension)

    args = ctx.actions.args()
    args.add_all([command, manifest, output_flag, output, "--target", toolchain.triple])
    args.add_all(files, before_each = "--bundle-file")
    args.add_all([file.root.path for file in files if file.root.path], before_each = "--bundle-root", uniquify = True)
    args.add_all(ctx.files.dialects, before_each = "--irdl-file")
    args.add_all(ctx.attr.flags)
    args.use_param_file("--flagfile=%s", use_always = True)
    args.set_param_file_format("multiline")

    ctx.actions.run(
        executable = toolchain.assay,
        arguments = [args],
        inputs = files + ctx.files.dialects,
        outputs = [output],
        mnemonic = "Assay",
        progress_message = "Running assay %s on %%{label}" % command,
        execution_requirements = {"supports-workers": "1", "requires-worker-protocol": "json"},
        toolchain = _TOOLCHAIN,
    )
    return [DefaultInfo(files = depset([output]))]

def _rule(doc, implementation):
    return rule(
        doc = doc,
        implementation = implementation,
        attrs = {
            "srcs": attr.label_list(allow_files = [".mlir"], mandatory = True, allow_empty = False, doc = "The files to link, or all that the manifest may list."),
            "manifest": attr.label(allow_single_file = [".toml"], doc = "An assay.toml, for its rules, dialects and limits."),
            "dialects": attr.label_list(allow_files = [".mlir"], doc = "Files of IRDL, besides the manifest's."),
            "flags": attr.string_list(doc = "More flags for the command, such as --strict."),
        },
        toolchains = [_TOOLCHAIN],
    )

def _verify(ctx):
    return _run(ctx, "verify", "--depfile", ".verified")

def _fold(ctx):
    return _run(ctx, "fold", "--output", ".mlir")

def _emit(ctx):
    return _run(ctx, "emit", "--output", ".ll")

assay_verify = _rule("Runs every check, and writes the stamp NAME.verified.", _verify)
assay_fold = _rule("Links and folds, and writes NAME.mlir.", _fold)
assay_emit = _rule("Links, folds and lowers, and writes the LLVM IR NAME.ll.", _emit)
