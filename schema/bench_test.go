package schema

import (
	"strings"
	"testing"
)

// BenchmarkFirstCheck is what a process pays before it can check its first map.
func BenchmarkFirstCheck(b *testing.B) {
	for name, text := range map[string]string{"sound": tinyMap, "faulty": strings.Replace(tinyMap, `"cost": 3`, `"cost": -3`, 1)} {
		doc := parse(b, text)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				validators.Clear()
				doc.Check()
			}
		})
	}
}
