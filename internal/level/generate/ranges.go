package generate

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// SizeRange is the flag for the sizes of a run's first and last levels: WxH, or WxH..WxH.
type SizeRange struct{ First, Last *Size }

func (r SizeRange) String() string {
	if *r.Last == (Size{}) {
		return r.First.String()
	}
	return r.First.String() + ".." + r.Last.String()
}

// Type names the flag's value in help.
func (SizeRange) Type() string { return "WxH[..WxH]" }

// Set reads one size or a range.
func (r SizeRange) Set(value string) error {
	first, last, isRange := strings.Cut(value, "..")
	*r.Last = Size{}
	if err := r.First.Set(first); err != nil || !isRange {
		return err
	}
	return r.Last.Set(last)
}

// BuildingRange is the flag for the buildings of a run's first and last levels: N, or N..N.
type BuildingRange struct{ First, Last *int }

func (r BuildingRange) String() string {
	if *r.Last == 0 {
		return strconv.Itoa(*r.First)
	}
	return fmt.Sprintf("%d..%d", *r.First, *r.Last)
}

// Type names the flag's value in help.
func (BuildingRange) Type() string { return "N[..N]" }

// Set reads one number or a range.
func (r BuildingRange) Set(value string) error {
	first, last, isRange := strings.Cut(value, "..")
	if !isRange {
		last = "0"
	}
	least, errLeast := strconv.Atoi(strings.TrimSpace(first))
	most, errMost := strconv.Atoi(strings.TrimSpace(last))
	if errLeast != nil || errMost != nil || least < 0 || isRange && most < 1 {
		return errors.New("use a whole number, or a range such as 3..10")
	}
	*r.First, *r.Last = least, most
	return nil
}
