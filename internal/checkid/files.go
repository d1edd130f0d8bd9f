package checkid

// The ids under "Files" in the manual.
const (
	Unreadable    ID = "unreadable"
	Encoding      ID = "encoding"
	Syntax        ID = "syntax"
	Limit         ID = "limit"
	DuplicateKey  ID = "duplicate-key"
	UnknownKind   ID = "unknown-kind"
	NewerVersion  ID = "newer-version"
	UnknownKey    ID = "unknown-key"
	MissingKey    ID = "missing-key"
	WrongType     ID = "wrong-type"
	InvalidValue  ID = "invalid-value"
	OutOfRange    ID = "out-of-range"
	DuplicateID   ID = "duplicate-id"
	BadSilence    ID = "bad-silence"
	UnusedSilence ID = "unused-silence"
)
