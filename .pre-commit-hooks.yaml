# pre-commit builds the program from its own checkout of this repository.
- id: gridwright-validate
  name: validate Power Grid content
  description: Finds the mistakes in a whole folder, since a change to one file can break those that extend it.
  language: golang
  entry: gridwright validate
  args: [--strict, content]
  files: \.jsonc?$
  pass_filenames: false
- id: gridwright-fmt
  name: lay out Power Grid content
  description: Rewrites a folder's maps and levels in the standard layout.
  language: golang
  entry: gridwright fmt
  args: [content]
  files: \.jsonc?$
  pass_filenames: false
