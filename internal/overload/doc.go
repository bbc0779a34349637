// Package overload measures one instance under more load than it can serve. Its tests take minutes and judge
// speed, so they run only with -measure. docs/operations.md has the command.
package overload
