package postgres

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"steward/internal/i18n"
)

// The server's codes for errors.
const (
	wrongPassword         = "28P01"
	noSuchDatabase        = "3D000"
	insufficientPrivilege = "42501"
)

// A refusal is a reason of our own not to use a database.
type refusal struct{ error }

func codeOf(err error) string {
	if server, ok := errors.AsType[*pgconn.PgError](err); ok {
		return server.Code
	}
	return ""
}

// explain names the server and the cause, in place of the driver's account of each attempt.
func (s *Store) explain(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return i18n.Errorf("the shared library at %s cannot be used: %w", s.server, s.causeOf(err))
}

func (s *Store) causeOf(err error) error {
	if codeOf(err) == wrongPassword && !s.hasPassword {
		return i18n.New("it needs a password, and none is stored on this computer")
	}
	if own, ok := errors.AsType[refusal](err); ok {
		return own.error
	}
	if server, ok := errors.AsType[*pgconn.PgError](err); ok {
		switch server.Code {
		case wrongPassword:
			return i18n.New("the user name or password is wrong")
		case noSuchDatabase:
			return i18n.New("its server has no database of that name; make it, or correct the address")
		case insufficientPrivilege:
			return i18n.Errorf("this user lacks a right (%s); connect as the owner of the database, on every computer", server.Message)
		}
		return i18n.Errorf("its server said: %s", server.Message)
	}
	if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return i18n.Errorf("its certificate is not trusted (%w)", certificate.Err)
	}
	const check = "its server cannot be reached (%w); check that it is running, and that this computer is on its network"
	if name, ok := errors.AsType[*net.DNSError](err); ok {
		return i18n.Errorf(check, i18n.Errorf("the name %s was not found", name.Name))
	}
	if network, ok := errors.AsType[*net.OpError](err); ok {
		return i18n.Errorf(check, network.Err)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return i18n.Errorf(check, i18n.New("timed out"))
	}
	last := err.Error()
	return errors.New(strings.TrimSpace(last[strings.LastIndexByte(last, '\n')+1:])) // the driver gives a line to each attempt
}
