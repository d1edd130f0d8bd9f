package check

import (
	"cmp"
	"context"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// checkPack follows a pack to its levels and, with [Options.Play], judges their curve.
func (o Options) checkPack(ctx context.Context, file *File, doc *schema.Document) {
	if file.Kind != "pack" {
		return
	}
	p, diags := content.DecodePack(doc, o.Validate.Loader)
	if o.Play {
		diags = append(diags, p.Curve(ctx, cmp.Or(o.Validate.Timeout, validate.DefaultTimeout), o.Jobs)...)
	}
	file.Diagnostics = append(file.Diagnostics, validate.Silence(doc, diags)...)
}
