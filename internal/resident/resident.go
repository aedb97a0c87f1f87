// Package resident keeps down how much of the program's own file stays in the process's memory.
//
// Linux maps 64 kB or more of the file for each page that is touched, and a start touches a little of
// every package. It also holds on to mapped code longer than to other files.
package resident
