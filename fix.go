package gridwright

import (
	"context"
	"errors"

	"github.com/gridwright/gridwright/internal/check/fix"
	"github.com/gridwright/gridwright/internal/files/atomicfile"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// mend makes the certain fixes in some files, and returns the diagnostics that it mended.
// A fault in one file hides those of the files that extend it, so it goes round until all is still.
func mend(ctx context.Context, refs []string, o validate.Options) ([]schema.Diagnostic, error) {
	var all []schema.Diagnostic
	var failures []error
	for range maps.MaxExtends + 1 {
		before := len(all)
		for _, path := range refs {
			fixed, err := mendFile(ctx, path, o)
			all, failures = append(all, fixed...), append(failures, err)
		}
		if len(all) == before || errors.Join(failures...) != nil {
			break
		}
	}
	return all, errors.Join(failures...)
}

func mendFile(ctx context.Context, path string, o validate.Options) ([]schema.Diagnostic, error) {
	data, unreadable := maps.ReadReferenced(path)
	if unreadable != nil {
		return nil, nil //nolint:nilerr // it is built in, or the validation that follows says why
	}
	mended, fixed := fix.All(ctx, path, data, o)
	if len(fixed) == 0 || ctx.Err() != nil {
		return nil, nil
	}
	if err := atomicfile.Write(path, mended); err != nil {
		return nil, err
	}
	return fixed, nil
}
