// Release builds the archives that users download, into dist/. Run it from the
// top of the checkout, as "make dist" does.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/files/atomicfile"
)

const (
	everyTarget = "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64"
	mainPackage = "./cmd/gridwright"
)

// plainVersion is what is safe both in a file's name and among the linker's flags.
var plainVersion = regexp.MustCompile(`^[\w.+-]+$`)

func main() {
	version := flag.String("version", "development", "the version to stamp into the program")
	targets := flag.String("targets", everyTarget, "the systems to build for")
	out := flag.String("o", "dist", "the folder for the archives")
	flag.Parse()
	if err := release(*version, strings.Fields(*targets), *out); err != nil {
		log.Fatal(err)
	}
}

func release(version string, names []string, out string) error {
	if !plainVersion.MatchString(version) {
		return fmt.Errorf("the version %q may have only letters, digits and . + - _", version)
	}
	targets, err := parseTargets(names)
	if err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "gridwright-release")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()
	b := builder{version: version, work: work}
	common, err := b.commonFiles()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var checksums strings.Builder
	for _, t := range targets {
		name, sum, err := b.archive(t, common, out)
		if err != nil {
			return fmt.Errorf("%s/%s: %w", t.system, t.processor, err)
		}
		fmt.Fprintf(&checksums, "%x  %s\n", sum, name)
		fmt.Println(filepath.Join(out, name))
	}
	return atomicfile.Write(filepath.Join(out, "checksums.txt"), []byte(checksums.String()))
}

// target is a value each for GOOS and GOARCH.
type target struct{ system, processor string }

func parseTargets(names []string) ([]target, error) {
	var targets []target
	for _, name := range names {
		system, processor, _ := strings.Cut(name, "/")
		if system == "" || processor == "" {
			return nil, fmt.Errorf("the target %q is not a system and a processor, such as linux/amd64", name)
		}
		targets = append(targets, target{system, processor})
	}
	return targets, nil
}

func (t target) goCommand(args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.system, "GOARCH="+t.processor), os.Stderr
	return cmd
}

type builder struct{ version, work string }

// build compiles the program to path, with extra build flags.
func (b builder) build(path string, t target, flags ...string) error {
	args := append([]string{"build", "-trimpath", "-ldflags", "-s -w -X main.version=" + b.version, "-o", path}, flags...)
	return t.goCommand(append(args, mainPackage)...).Run()
}

// archive builds and packs one target, and returns the archive's name and checksum.
func (b builder) archive(t target, common []file, out string) (string, []byte, error) {
	program, extension, pack := "gridwright", ".tar.gz", packTar
	if t.system == "windows" {
		program, extension, pack = "gridwright.exe", ".zip", packZip
	}
	path := filepath.Join(b.work, program)
	if err := b.build(path, t); err != nil {
		return "", nil, err
	}
	binary, err := os.ReadFile(path)
	if err != nil {
		return "", nil, err
	}
	terms, err := licences(t)
	if err != nil {
		return "", nil, err
	}
	folder, hash := fmt.Sprintf("gridwright_%s_%s_%s", b.version, t.system, t.processor), sha256.New()
	err = atomicfile.WriteFunc(filepath.Join(out, folder+extension), func(w io.Writer) error {
		return pack(io.MultiWriter(w, hash), folder, slices.Concat([]file{{program, 0o755, binary}}, common, terms))
	})
	return folder + extension, hash.Sum(nil), err
}
