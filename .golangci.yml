version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilnesserr
    - noctx
    - nolintlint
    - rowserrcheck
    - testifylint
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    testifylint:
      disable: [float-compare, require-error]
    # Imports run one way: cli → app → handler → service → repository → model, and service → idworker.
    # Tests may reach upwards, to start the whole service.
    depguard:
      rules:
        model-and-idworker:
          list-mode: lax
          files: ["${base-path}/model/**", "${base-path}/idworker/**", "!$test"]
          allow: [github.com/seckill/seckill/internal/batch]
          deny:
            - { pkg: github.com/seckill/seckill, desc: this package stands alone }
        model:
          files: ["${base-path}/model/**", "!$test"]
          deny:
            - { pkg: github.com/seckill/seckill/internal/batch, desc: model holds pure rules }
        repository:
          files: ["${base-path}/repository/**", "!$test"]
          deny:
            - { pkg: github.com/seckill/seckill/service, desc: service imports repository }
            - { pkg: github.com/seckill/seckill/handler, desc: handler is above repository }
            - { pkg: github.com/seckill/seckill/idworker, desc: IDs are taken by service }
        service:
          files: ["${base-path}/service/**", "!$test"]
          deny:
            - { pkg: github.com/seckill/seckill/handler, desc: handler imports service }
        handler:
          files: ["${base-path}/handler/**", "!$test"]
          deny:
            - { pkg: github.com/seckill/seckill/repository, desc: go through service }
        below-app:
          files: ["${base-path}/{handler,service,repository}/**", "!$test"]
          deny:
            - { pkg: github.com/seckill/seckill/internal/app, desc: app wires the layers }
        below-cli:
          files: ["${base-path}/{handler,service,repository,internal/app}/**", "!$test"]
          deny:
            - { pkg: github.com/seckill/seckill/internal/cli, desc: cli is the top }
        gin:
          files: ["$all", "!${base-path}/handler/**", "!${base-path}/bench/**"]
          deny:
            - { pkg: github.com/gin-gonic/gin, desc: Gin stays in handler }
        gorm:
          files: ["$all", "!${base-path}/repository/**"]
          deny:
            - { pkg: gorm.io, desc: GORM stays in repository }
        viper:
          files: ["$all", "!${base-path}/internal/config/**"]
          deny:
            - { pkg: github.com/spf13/viper, desc: viper stays in config }
  exclusions:
    presets: [std-error-handling]
    rules:
      - { path: _test\.go, linters: [noctx] }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/seckill/seckill]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
