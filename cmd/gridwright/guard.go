package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gridwright/gridwright/internal/files/content"
)

// outputFlags are the names of the flags with which any command is told a file to write.
var outputFlags = []string{"output", "save"}

// inPlace is the annotation of a command that only adds to its first argument, and so may write it back.
const inPlace = "in-place"

// spareInputs runs before every command. It refuses, even with --force, to write a file that the
// command reads: one that an argument or another flag names, or one that those refer to.
func spareInputs(cmd *cobra.Command, args []string) error {
	var inputs, outputs []string
	cmd.Flags().Visit(func(f *pflag.Flag) {
		list, isList := f.Value.(pflag.SliceValue)
		switch {
		case slices.Contains(outputFlags, f.Name):
			outputs = append(outputs, f.Value.String())
		case isList:
			inputs = append(inputs, list.GetSlice()...)
		default:
			inputs = append(inputs, f.Value.String())
		}
	})
	for _, output := range outputs {
		info, err := os.Stat(output)
		if output == "-" || err != nil || !info.Mode().IsRegular() {
			continue
		}
		if _, allowed := cmd.Annotations[inPlace]; allowed && len(args) > 0 && isSameFile(info, args[0]) {
			_ = cmd.Flags().Set("force", "true") // a command without the flag needs none
			continue
		}
		reference, found := content.Depends(append(filesIn(args), inputs...), output)
		switch {
		case reference != nil:
			return fmt.Errorf("%s cannot be the output, because %s refers to it; choose another name", output, reference.Position())
		case found:
			return fmt.Errorf("%s is being read, so it cannot be the output too; choose another name", output)
		}
	}
	return nil
}

func isSameFile(info os.FileInfo, path string) bool {
	other, err := os.Stat(path)
	return err == nil && os.SameFile(info, other)
}

// filesIn returns some arguments, and the documents in those that are folders.
func filesIn(args []string) []string {
	files := slices.Clone(args)
	for _, arg := range args {
		found, _ := content.Find([]string{arg}) // an argument need not be a path
		files = append(files, found...)
	}
	return files
}
