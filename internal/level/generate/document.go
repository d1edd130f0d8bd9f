package generate

import "github.com/gridwright/gridwright/internal/level/pack"

// File is one of the documents of a run, to be saved under its id.
type File struct {
	ID      string
	Marshal func() ([]byte, error)
}

// Files lists the documents for the levels that a request made. A pack that was
// searched for ends with a document that lists them.
func (r Request) Files(made []Level) []File {
	files := make([]File, len(made))
	for i := range made {
		files[i] = File{made[i].ID, made[i].Marshal}
	}
	if r.Pack && r.Searches() {
		files = append(files, File{r.prefix(), func() ([]byte, error) { return r.marshalPack(made) }})
	}
	return files
}

func (r Request) marshalPack(made []Level) ([]byte, error) {
	p := pack.Pack{ID: r.prefix(), Name: r.Title}
	for _, l := range made {
		full, err := l.Full()
		if err != nil {
			return nil, err
		}
		p.Entries = append(p.Entries, pack.Entry{Level: full})
	}
	return p.Marshal(r.command(0), func(e pack.Entry) string { return e.Level.ID })
}
