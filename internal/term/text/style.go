package text

// Style is a look that a terminal can give to text.
type Style string

// The styles in use, as ANSI parameters.
const (
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "1;31"
	Green  Style = "1;32"
	Yellow Style = "1;33"
	Blue   Style = "1;34"
	Cyan   Style = "1;36"
)

// Painter applies styles if it is true, and leaves text plain if it is false.
type Painter bool

// Paint returns s in a style.
func (p Painter) Paint(style Style, s string) string {
	if !p || s == "" {
		return s
	}
	return "\x1b[" + string(style) + "m" + s + "\x1b[0m"
}
