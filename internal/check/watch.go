package check

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/gridwright/gridwright/internal/files/content"
)

// settleTime lets an editor finish a save, which may take several steps.
const settleTime = 100 * time.Millisecond

// Watch calls run, and again whenever content changes in or beside some paths or
// in a file that the last run referred to, until ctx ends. A change cancels a run
// that is still going.
func (o Options) Watch(ctx context.Context, paths []string, m *Memory, run func(context.Context)) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	defer watcher.Close() //nolint:errcheck // nothing is left to do about it
	for ctx.Err() == nil {
		if err := addFolders(watcher, paths); err != nil {
			return err
		}
		round, cancel := context.WithCancel(ctx)
		m.begin(func(folder string) { _ = watcher.Add(folder) }) // a missing folder is the run's to report
		var running sync.WaitGroup
		running.Go(func() { run(round) })
		isOutput := o.isOutput(paths)
		awaitChange(ctx, watcher, func(event fsnotify.Event) bool {
			return event.Op != fsnotify.Chmod && (m.hasFollowed(event.Name) || mayBeContent(event.Name) && !isOutput(event.Name))
		})
		cancel()
		running.Wait()
	}
	return ctx.Err()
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

func ignored(path string) bool {
	name := filepath.Base(path)
	return strings.HasPrefix(name, ".") || name == "node_modules"
}

// awaitChange returns once something has changed and then stayed still for a moment.
func awaitChange(ctx context.Context, watcher *fsnotify.Watcher, matters func(fsnotify.Event) bool) {
	var settled <-chan time.Time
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
		case <-settled:
			return
		case <-ctx.Done():
			return
		}
	}
}

func mayBeContent(path string) bool {
	if ignored(path) {
		return false
	}
	// What is gone and had no extension may have been a folder.
	info, err := os.Stat(path)
	return content.IsDocumentName(path) || err == nil && info.IsDir() || err != nil && filepath.Ext(path) == ""
}
