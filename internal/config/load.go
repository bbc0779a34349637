package config

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/pflag"
	"github.com/spf13/viper"
)

const configFlag = "config"

// foreignVariable matches, as NAME=value, the variables with our prefix that are not meant for us: those of the tests,
// and those that Kubernetes injects for a Service named seckill or seckill-something.
var foreignVariable = regexp.MustCompile(`^SECKILL_(TEST_|(\w+_)?(SERVICE_(HOST|PORT)|PORT_\d+_|PORT=\w+://))`)

// AddFlags defines the flags that Load reads.
func AddFlags(flags *pflag.FlagSet) {
	flags.String(configFlag, "", "settings `file` (default "+defaultFile+", if there is one)")
	defaults := Default()
	for _, s := range defaults.settings() {
		if s.usage != "" {
			flags.String(s.flag(), "", s.usage)
		}
	}
}

// Load reads and checks the settings. The flags are a parsed set that AddFlags was given.
// Its error names each faulty setting and repeats no value.
func Load(flags *pflag.FlagSet) (Config, error) {
	path, err := flags.GetString(configFlag)
	if err != nil {
		return Config{}, err
	}
	c := Default()
	settings := c.settings()
	file, err := readSettingsFile(path, settings)
	if err != nil {
		return Config{}, err
	}
	layers := viper.New()
	layers.SetEnvPrefix(strings.TrimSuffix(envPrefix, "_"))
	layers.AutomaticEnv()
	errs := append(unknownVariables(settings), layers.MergeConfigMap(file))
	for _, s := range settings {
		if err := s.load(layers, flags); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", s.names(), err))
		}
	}
	if err := errors.Join(errs...); err != nil {
		return Config{}, err
	}
	if err := c.conflicts(); err != nil {
		return Config{}, err
	}
	return c, nil
}

// load sets the field from the first source that has a value. An empty value counts as not given.
func (s setting) load(layers *viper.Viper, flags *pflag.FlagSet) error {
	if flag := flags.Lookup(s.flag()); s.usage != "" && flag.Value.String() != "" {
		if err := layers.BindPFlag(s.key, flag); err != nil {
			return err
		}
	}
	if path := strings.TrimSpace(os.Getenv(s.fileVariable())); s.secret && path != "" {
		secret, err := s.readSecret(path)
		if err != nil {
			return err
		}
		layers.Set(s.key, secret)
	}
	text := strings.TrimSpace(layers.GetString(s.key))
	if text == "" {
		return nil
	}
	if strings.ContainsFunc(text, unicode.IsControl) {
		return errors.New("must be one line with no control characters (in YAML, put backslashes in single quotes)")
	}
	return s.set(text)
}

func (s setting) readSecret(path string) (string, error) {
	if os.Getenv(s.variable()) != "" {
		return "", fmt.Errorf("%s is set too: use one of them", s.fileVariable())
	}
	secret, err := readText(path)
	if err != nil {
		return "", fmt.Errorf("cannot read the file that %s names: %w", s.fileVariable(), err)
	}
	if strings.TrimSpace(secret) == "" {
		return "", fmt.Errorf("the file that %s names is empty", s.fileVariable())
	}
	return secret, nil
}

// names gives every spelling of the setting, so that the reader finds the one that they used.
func (s setting) names() string {
	if s.usage != "" {
		return fmt.Sprintf("%s (%s, --%s)", s.variable(), s.key, s.flag())
	}
	return fmt.Sprintf("%s (%s)", s.variable(), s.key)
}

func unknownVariables(settings []setting) (errs []error) {
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		known := slices.ContainsFunc(settings, func(s setting) bool {
			return name == s.variable() || s.secret && name == s.fileVariable()
		})
		if strings.HasPrefix(name, envPrefix) && !known && !foreignVariable.MatchString(entry) {
			errs = append(errs, fmt.Errorf("%s is not a setting; docs/configuration.md lists them", name))
		}
	}
	return errs
}
