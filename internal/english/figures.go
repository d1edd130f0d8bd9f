package english

import (
	"fmt"
	"strconv"
)

// Percent writes a share from 0 to 1 as a whole percentage.
func Percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// Thousands writes a count with a comma between each three digits.
func Thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Thousands(n/1000), n%1000)
}

// Pick chooses between two wordings.
func Pick(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
