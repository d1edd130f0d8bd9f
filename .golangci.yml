version: "2"
run:
  build-tags: [manpages]
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, (*os.File).Close, (io.Closer).Close]
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: context-as-argument
        - name: error-naming
        - name: error-strings
        - name: indent-error-flow
        - name: receiver-naming
        - name: unused-parameter
        - name: var-naming
    # Content flows one way; docs/architecture.md has the tables. A file must pass every rule that names it.
    # Most rules deny the whole module (*module) and list what is allowed. Tests may import anything.
    # No entry of a list may be a prefix of another in it: depguard looks at the nearest one only.
    depguard:
      rules:
        leaves:
          files: ["${base-path}/internal/{checkid,english,geom,headroom,setting,unionfind}/**", "!$test"]
          list-mode: lax
          deny: [{pkg: &module github.com/gridwright/gridwright, desc: a leaf imports nothing here}]
        schema:
          files: ["${base-path}/schema/**", "!$test"]
          list-mode: lax
          allow:
            - &checkid github.com/gridwright/gridwright/internal/checkid
            - &english github.com/gridwright/gridwright/internal/english
            - &geom github.com/gridwright/gridwright/internal/geom
            - &setting github.com/gridwright/gridwright/internal/setting
            - &unionfind github.com/gridwright/gridwright/internal/unionfind
          deny: [{pkg: *module, desc: schema imports only leaves}]
        solver:
          files: ["${base-path}/solver/**", "!$test"]
          list-mode: lax
          allow: [*checkid, *english, *geom, *setting, *unionfind,
            &solver github.com/gridwright/gridwright/solver]
          deny: [{pkg: *module, desc: "solver knows no game"}]
        maps:
          files: ["${base-path}/maps/**", "!$test"]
          list-mode: lax
          allow: [*checkid, *english, *geom, *setting, *unionfind,
            *solver,
            &schema github.com/gridwright/gridwright/schema,
            &maps github.com/gridwright/gridwright/maps]
          deny: [{pkg: *module, desc: "maps imports only schema and solver"}]
        levels:
          files: ["${base-path}/levels/**", "!$test"]
          list-mode: lax
          allow: [*checkid, *english, *geom, *setting, *unionfind,
            *schema, *solver,
            &levels github.com/gridwright/gridwright/levels]
          deny: [{pkg: *module, desc: "levels imports only schema and solver"}]
        engine:
          files: ["${base-path}/engine/**", "!$test"]
          list-mode: lax
          allow: [*checkid, *english, *geom, *setting, *unionfind,
            *schema, *solver, *maps, *levels,
            &engine github.com/gridwright/gridwright/engine]
          deny: [{pkg: *module, desc: "the engine lies beneath validate and internal"}]
        validate:
          files: ["${base-path}/validate/**", "!$test"]
          list-mode: lax
          allow: [*checkid, *english, *geom, *setting, *unionfind,
            *schema, *solver, *maps, *levels, *engine,
            &headroom github.com/gridwright/gridwright/internal/headroom,
            &validate github.com/gridwright/gridwright/validate]
          deny: [{pkg: *module, desc: "validate lies beneath internal"}]
        term:
          files: ["${base-path}/internal/term/**", "!$test"]
          list-mode: lax
          allow: [*checkid, *english, *geom, *setting, *unionfind,
            &term github.com/gridwright/gridwright/internal/term/]
          deny: [{pkg: *module, desc: "term knows no content"}]
        # The rules "computing" and "disk" narrow this one and the next.
        board:
          files: ["${base-path}/internal/board/**", "!$test"]
          list-mode: lax
          allow: [*checkid, *english, *geom, *setting, *unionfind,
            *schema, *solver, *maps, *levels, *engine, *validate,
            &board github.com/gridwright/gridwright/internal/board/,
            &text github.com/gridwright/gridwright/internal/term/text,
            &files github.com/gridwright/gridwright/internal/files/]
          deny: [{pkg: *module, desc: "board imports the public folders"}]
        level:
          files: ["${base-path}/internal/level/**", "!$test"]
          list-mode: lax
          allow: [*checkid, *english, *geom, *setting, *unionfind,
            *schema, *solver, *maps, *levels, *engine, *validate, *text,
            &level github.com/gridwright/gridwright/internal/level/]
          deny: [{pkg: *module, desc: "level imports the public folders"}]
        # An export lays out the cities that have no position.
        formats:
          files: ["${base-path}/internal/formats/**", "!$test"]
          list-mode: lax
          allow: [*checkid, *english, *geom, *setting, *unionfind,
            *schema, *solver, *maps, *levels, *engine, *validate,
            &layout github.com/gridwright/gridwright/internal/board/layout,
            &formats github.com/gridwright/gridwright/internal/formats/]
          deny: [{pkg: *module, desc: "formats imports the public folders"}]
        # A page shows control characters in users' text as a terminal does.
        picture:
          files: ["${base-path}/internal/picture/**", "!$test"]
          list-mode: lax
          allow: [*checkid, *english, *geom, *setting, *unionfind,
            *schema, *solver, *maps, *levels, *engine, *validate, *board, *level, *text,
            &picture github.com/gridwright/gridwright/internal/picture/]
          deny: [{pkg: *module, desc: "picture imports the public folders, board and level"}]
        files:
          files: ["${base-path}/internal/files/**", "!$test"]
          list-mode: lax
          allow: [*checkid, *english, *geom, *setting, *unionfind,
            *schema, *solver, *maps, *levels, *engine, *validate, *headroom, *board, *level, *formats, *files]
          deny: [{pkg: *module, desc: "files lies beneath check, diff and the fronts"}]
        # Computing is apart from showing. The exceptions are the packages whose job is text.
        computing:
          files:
            - "${base-path}/internal/{board,level}/**"
            - "!${base-path}/internal/board/{balancetext,boardtext,rulesheet,tabletext}/**"
            - "!${base-path}/internal/level/{leveltext,play}/**"
            - "!$test"
          list-mode: lax
          deny:
            - {pkg: *term, desc: &values "return values, and word them in a text package"}
            - {pkg: github.com/gridwright/gridwright/internal/board/balancetext, desc: *values}
            - {pkg: github.com/gridwright/gridwright/internal/board/boardtext, desc: *values}
            - {pkg: github.com/gridwright/gridwright/internal/board/rulesheet, desc: *values}
            - {pkg: github.com/gridwright/gridwright/internal/board/tabletext, desc: *values}
            - {pkg: github.com/gridwright/gridwright/internal/level/leveltext, desc: *values}
            - {pkg: github.com/gridwright/gridwright/internal/level/play, desc: *values}
        # simulate is the exception: it saves a failed game's replay, whose path goes into the diagnostic.
        disk:
          files:
            - "${base-path}/internal/{board,level,formats,picture}/**"
            - "!${base-path}/internal/board/simulate/**"
            - "!$test"
          list-mode: lax
          deny:
            - {pkg: os, desc: &loaded "take loaded values, and leave files to internal/files"}
            - {pkg: *files, desc: *loaded}
        front-door:
          files: ["${base-path}/*.go", "!$test"]
          list-mode: lax
          deny:
            - {pkg: *term, desc: the root package returns values}
            - {pkg: *picture, desc: the root package returns values}
        # The fronts are the command line, the studio and the language server. They go through the root package. Nothing else does.
        beneath-the-fronts:
          files: [$all, "!${base-path}/cmd/**", "!${base-path}/internal/{studio,lsp}/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/gridwright/gridwright$, desc: only the fronts import the root package}
            - {pkg: github.com/gridwright/gridwright/internal/studio, desc: only cmd imports the studio}
        # internal/release is a program of its own, which builds the archives.
        flags:
          files: [$all, "!${base-path}/cmd/**", "!${base-path}/internal/release/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: flag$, desc: only cmd knows flags}
            - {pkg: github.com/spf13/, desc: only cmd knows flags}
        testkit:
          files: [$all, "!${base-path}/internal/testkit/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/gridwright/gridwright/internal/testkit, desc: testkit is for tests}]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
