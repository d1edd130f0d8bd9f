package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/check/report"
	"github.com/gridwright/gridwright/validate"
)

func explainCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "explain [RULE]",
		GroupID: groupCheck,
		Short:   "Explain a rule of the validator, or list them all",
		Long: `Explain a rule of the validator, with an example and the way to silence it. RULE
is the id in square brackets at the end of a message. Without one, list the rules.`,
		Example: "  gridwright explain split-region",
		Args:    cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) (ids []cobra.Completion, _ cobra.ShellCompDirective) {
			for _, r := range validate.Rules() {
				ids = append(ids, cobra.CompletionWithDesc(r.ID, r.Summary))
			}
			return ids, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			rules := validate.Rules()
			page := report.Index(rules, a.painter())
			if len(args) > 0 {
				id := strings.ToLower(strings.Trim(args[0], "[]"))
				rule, ok := validate.Lookup(id)
				if !ok {
					return fmt.Errorf("there is no rule %q; %s", id, validate.RuleHint(id))
				}
				rules, page = []validate.Rule{rule}, report.Page(cmd.Context(), rule, a.painter())
			}
			if a.wantsJSON() {
				return a.printJSON(map[string]any{"rules": rules})
			}
			a.printf("%s", page)
			return nil
		},
	}
	a.formatFlag(cmd)
	return cmd
}
