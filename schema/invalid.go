package schema

// Invalid is the error for content that was read and found faulty.
type Invalid []Diagnostic

// Error gives the first error on one line or, if there is none, the first diagnostic.
func (e Invalid) Error() string {
	for _, d := range e {
		if d.Severity == Error {
			return d.String()
		}
	}
	if len(e) > 0 {
		return e[0].String()
	}
	return "the content has errors"
}

// Refuse returns diags, sorted, as an [Invalid] if they hold an error, and else nil.
func Refuse(diags []Diagnostic) error {
	if !HasErrors(diags) {
		return nil
	}
	return Invalid(Sort(diags))
}
