package main

import (
	"bytes"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/files/atomicfile"
	"github.com/gridwright/gridwright/schema"
)

// destination is where a command puts a file that its user will go on to edit,
// and that must therefore not be replaced by accident.
type destination struct {
	path  string
	force bool
}

func (d *destination) flags(cmd *cobra.Command, usage string) {
	cmd.Flags().StringVarP(&d.path, "output", "o", "", usage)
	cmd.Flags().BoolVar(&d.force, "force", false, "replace the output file if it exists")
}

func (d *destination) isStdout() bool { return d.path == "" || d.path == "-" }

// deliver writes data to the destination, or to standard output if there is none.
func (a *app) deliver(d destination, data []byte) error {
	if d.isStdout() {
		return a.printDocument(data)
	}
	if d.force {
		return atomicfile.Write(d.path, data)
	}
	var old []byte
	if info, err := os.Stat(d.path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		old, _ = schema.ReadFile(d.path)
		if !bytes.Equal(old, data) {
			return fmt.Errorf("%s exists already; choose another name, or replace it with --force", d.path)
		}
	}
	return atomicfile.Swap(d.path, old, data)
}
