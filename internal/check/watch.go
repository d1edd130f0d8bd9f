package check

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/gridwright/gridwright/internal/files/content"
)

const (
	// settleTime lets an editor finish a save, which may take several steps.
	settleTime = 100 * time.Millisecond
	// lookTime is the least pause between two looks at every file.
	lookTime = 400 * time.Millisecond
)

// Watch calls run, and again whenever content changes in or beside some paths or
// in a file that the last run referred to, until ctx ends. A change cancels a run
// that is still going.
func (o Options) Watch(ctx context.Context, paths []string, m *Memory, run func(context.Context)) error {
	for ctx.Err() == nil {
		if err := o.watchRun(ctx, paths, m, run); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// watchRun runs once, and returns at the next change. The system's events tell of
// most changes at once. They say nothing of a link's target or of a folder that
// moves or returns, so the files are also looked at now and then.
func (o Options) watchRun(ctx context.Context, paths []string, m *Memory, run func(context.Context)) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	defer watcher.Close() //nolint:errcheck // nothing is left to do about it
	if err := addFolders(watcher, paths); err != nil {
		return err
	}
	before := o.stamps(paths)
	m.begin(func(folder string) { _ = watcher.Add(folder) }) // a missing folder is the run's to report
	round, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	running.Go(func() { run(round) })

	isOutput := o.isOutput(paths)
	matters := func(event fsnotify.Event) bool {
		return event.Op != fsnotify.Chmod && (m.hasFollowed(event.Name) || isContent(event.Name) && !isOutput(event.Name))
	}
	differs := func() bool { return m.followedChanged() || !maps.EqualFunc(before, o.stamps(paths), stamp.equal) }
	awaitChange(ctx, watcher, matters, differs)
	return nil
}

// stamp tells one state of a file from another, through any links. It is empty for a missing file.
type stamp struct{ fs.FileInfo }

func stampOf(path string) stamp {
	info, _ := os.Stat(path)
	return stamp{info}
}

func (a stamp) equal(b stamp) bool {
	if a.FileInfo == nil || b.FileInfo == nil {
		return a.FileInfo == b.FileInfo
	}
	sameContent := a.IsDir() || a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
	return sameContent && a.Mode() == b.Mode() && os.SameFile(a.FileInfo, b.FileInfo)
}

// stamps looks at every file that some paths stand for now.
func (o Options) stamps(paths []string) map[string]stamp {
	refs, _ := o.Find(paths) // the run reports that there is nothing
	found := make(map[string]stamp, len(refs))
	for _, ref := range refs {
		found[ref] = stampOf(ref)
	}
	return found
}

// addFolders watches folders, since editors save a file by replacing it.
func addFolders(watcher *fsnotify.Watcher, paths []string) error {
	for _, path := range paths {
		folders := []string{filepath.Dir(filepath.Clean(path))}
		_ = filepath.WalkDir(path+string(filepath.Separator), func(sub string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return nil // the run reports what cannot be read
			}
			if len(folders) > 1 && ignored(sub) {
				return filepath.SkipDir
			}
			folders = append(folders, sub)
			return nil
		})
		for _, folder := range folders[min(1, len(folders)-1):] {
			if err := watcher.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
				return fmt.Errorf("cannot watch %s: %w", folder, err)
			}
		}
	}
	return nil
}

func ignored(path string) bool { return content.IsHidden(filepath.Base(path)) }

// awaitChange returns once something has changed and then stayed still for a moment.
func awaitChange(ctx context.Context, watcher *fsnotify.Watcher, matters func(fsnotify.Event) bool, differs func() bool) {
	var settled <-chan time.Time
	look := time.After(lookTime)
	for {
		select {
		case event := <-watcher.Events:
			if matters(event) {
				settled = time.After(settleTime)
			}
		case err := <-watcher.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) { // anything may have changed
				settled = time.After(settleTime)
			}
		case <-look:
			start := time.Now()
			if differs() {
				settled = time.After(settleTime)
			}
			look = time.After(max(lookTime, 20*time.Since(start))) // a large folder must not keep a core busy
		case <-settled:
			return
		case <-ctx.Done():
			return
		}
	}
}

func isContent(path string) bool { return !ignored(path) && content.IsDocumentName(path) }
