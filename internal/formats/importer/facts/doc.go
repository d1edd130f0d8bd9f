// Package facts records what an import finds: cities, regions, links, plants and grids, each
// with its place in a file, and the findings about them. It knows no layout.
package facts
