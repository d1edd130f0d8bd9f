// Package gitrev reads files as they were at a git revision, by the paths that they have on disk now.
package gitrev

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Revision is one state of a repository. It is not safe for concurrent use.
type Revision struct {
	// dir is a folder in the repository, and prefix its path from the repository's top.
	dir, prefix string
	tree        string
	reader      *exec.Cmd
	questions   io.WriteCloser
	answers     *bufio.Reader
}

// Open finds a revision, such as "main" or "HEAD~2", in the repository that holds a
// path. The path need not exist any more.
func Open(ctx context.Context, near, ref string) (*Revision, error) {
	dir, err := filepath.Abs(near)
	if err != nil {
		return nil, err
	}
	for !isFolder(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	r := &Revision{dir: dir}
	prefix, err := r.git(ctx, "rev-parse", "--show-prefix")
	if err != nil {
		return nil, fmt.Errorf("cannot read the git history of %s: %w", near, err)
	}
	tree, err := r.git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{tree}")
	if err != nil {
		return nil, fmt.Errorf("git knows no revision %q here; a shallow clone must fetch it first", ref)
	}
	r.prefix, r.tree = strings.TrimSuffix(prefix, "\n"), strings.TrimSpace(tree)
	return r, r.startReader(ctx)
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func (r *Revision) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--literal-pathspecs"}, args...)...)
	cmd.Dir = r.dir
	return cmd
}

func (r *Revision) git(ctx context.Context, args ...string) (string, error) {
	out, err := r.command(ctx, args...).Output()
	failure, ran := errors.AsType[*exec.ExitError](err)
	if ran {
		return "", errors.New(strings.TrimPrefix(string(bytes.TrimSpace(failure.Stderr)), "fatal: "))
	}
	return string(out), err
}

// startReader keeps one git process for all the files, since a pack may have thousands.
func (r *Revision) startReader(ctx context.Context) (err error) {
	r.reader = r.command(ctx, "cat-file", "--batch", "--follow-symlinks")
	r.questions, err = r.reader.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := r.reader.StdoutPipe()
	if err != nil {
		return err
	}
	r.answers = bufio.NewReader(answers)
	return r.reader.Start()
}

// Close ends the git process.
func (r *Revision) Close() error { return errors.Join(r.questions.Close(), r.reader.Wait()) }

// inTree returns a path from the repository's top, and whether it lies in the repository.
func (r *Revision) inTree(name string) (string, bool) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", false
	}
	relative, err := filepath.Rel(r.dir, absolute)
	inside := path.Join(r.prefix, filepath.ToSlash(relative))
	return inside, err == nil && filepath.IsLocal(inside)
}

// Files lists the files that a path stood for: itself, or all that were beneath it.
func (r *Revision) Files(ctx context.Context, name string) ([]string, error) {
	inside, _ := r.inTree(name)
	listing, err := r.git(ctx, "ls-tree", "-r", "-z", "--name-only", "--full-tree", r.tree, "--", inside)
	if err != nil {
		return nil, err
	}
	var files []string
	for file := range strings.FieldsFuncSeq(listing, func(c rune) bool { return c == 0 }) {
		beneath, err := filepath.Rel(filepath.FromSlash(inside), filepath.FromSlash(file))
		if err != nil {
			return nil, err
		}
		files = append(files, filepath.Join(name, beneath))
	}
	return files, nil
}

// ReadFile returns a file as it was. One outside the repository has no history, and is read as it is.
func (r *Revision) ReadFile(name string) ([]byte, error) {
	inside, tracked := r.inTree(name)
	if !tracked {
		return maps.ReadReferenced(name)
	}
	if strings.ContainsAny(inside, "\r\n") {
		return nil, errors.New("its name has a line break")
	}
	if _, err := fmt.Fprintf(r.questions, "%s:%s\n", r.tree, inside); err != nil {
		return nil, err
	}
	header, err := r.answers.ReadString('\n')
	if err != nil {
		return nil, err
	}
	// The answer is "NAME missing", or else ends in a kind and a size and has a body of that size.
	words := strings.Fields(header)
	size, err := strconv.Atoi(words[len(words)-1])
	if err != nil {
		return nil, fs.ErrNotExist
	}
	body := make([]byte, min(size, schema.MaxFileSize+1))
	if _, err := io.ReadFull(r.answers, body); err != nil {
		return nil, err
	}
	if _, err := r.answers.Discard(size - len(body) + len("\n")); err != nil {
		return nil, err
	}
	switch words[len(words)-2] {
	case "blob":
		return body, nil
	case "symlink": // it leads out of the repository
		return maps.ReadReferenced(name)
	}
	return nil, fs.ErrNotExist
}
