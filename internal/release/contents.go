package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// commonFiles gathers what every archive holds beside the program.
func (b builder) commonFiles() ([]file, error) {
	tool, manual := filepath.Join(b.work, "tool.exe"), filepath.Join(b.work, "man")
	if err := b.build(tool, target{runtime.GOOS, runtime.GOARCH}, "-tags", "manpages"); err != nil {
		return nil, err
	}
	if err := os.Mkdir(manual, 0o755); err != nil {
		return nil, err
	}
	if output, err := exec.Command(tool, "man", manual).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w: %s", err, output)
	}
	files, err := readAll(os.DirFS(b.work), "man")
	if err != nil {
		return nil, err
	}
	for _, shell := range [][2]string{
		{"bash", "gridwright.bash"}, {"zsh", "_gridwright"}, {"fish", "gridwright.fish"}, {"powershell", "gridwright.ps1"},
	} {
		script, err := exec.Command(tool, "completion", shell[0]).Output()
		if err != nil {
			return nil, err
		}
		files = append(files, file{"completions/" + shell[1], 0o644, script})
	}
	docs, err := readAll(os.DirFS("."), "README.md", "LICENSE", "docs")
	return append(files, docs...), err
}

func readAll(from fs.FS, roots ...string) ([]file, error) {
	var files []file
	for _, root := range roots {
		err := fs.WalkDir(from, root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(from, path)
			files = append(files, file{path, 0o644, data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// licences gathers the terms of Go and of each library in a target's program,
// which ask to be passed on with every copy.
func licences(t target) ([]file, error) {
	root, err := t.goCommand("env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	const each = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}\n{{end}}{{end}}"
	listed, err := t.goCommand("list", "-deps", "-f", each, mainPackage).Output()
	if err != nil {
		return nil, err
	}
	// Some systems' packages of Go keep its licence elsewhere. The golang.org/x modules have the same one.
	files, _ := licencesIn(os.DirFS(strings.TrimSpace(string(root))), "go")
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(listed)))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		found, err := licencesIn(os.DirFS(dir), module)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	return files, nil
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-_.].*)?$`)

// licencesIn returns the licence files at the top of a module. It is an error if there are none.
func licencesIn(dir fs.FS, module string) ([]file, error) {
	entries, err := fs.ReadDir(dir, ".")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", module, err)
	}
	var names []string
	for _, entry := range entries {
		if licenceName.MatchString(entry.Name()) && filepath.Ext(entry.Name()) != ".go" {
			names = append(names, entry.Name())
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s has no licence file", module)
	}
	files, err := readAll(dir, names...)
	for i := range files {
		files[i].name = "licences/" + module + "/" + files[i].name
	}
	return files, err
}
