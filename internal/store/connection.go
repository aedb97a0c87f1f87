package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"

	"modernc.org/sqlite"
)

const (
	// maxKept bounds the statements that a connection keeps compiled. A task's rounds use about twenty.
	maxKept = 64
	// maxIdle is enough for a task, its watcher and the clocks. A new connection must parse the whole schema.
	maxIdle = 4
)

// openPool is like [sql.Open], but its connections compile a statement only once, which otherwise takes
// longer than running it. They call damaged whenever SQLite finds the file unsound.
func openPool(source string, damaged func()) (*sql.DB, error) {
	plain, err := sqlite.NewConnector(source)
	if err != nil {
		return nil, err
	}
	db := sql.OpenDB(connector{plain, damaged})
	db.SetMaxIdleConns(maxIdle)
	return db, nil
}

// An alarm is called at each sign of damage.
type alarm func()

// on returns err as it is.
func (damaged alarm) on(err error) error {
	if errors.Is(asDamage(err), ErrDamaged) {
		damaged()
	}
	return err
}

type connector struct {
	driver.Connector
	alarm alarm
}

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, c.alarm.on(err)
	}
	return &connection{conn.(driverConnection), c.alarm, map[string]*statement{}}, nil
}

// A driverConnection leaves out the driver's Exec and Query, so that [sql.DB] prepares every statement.
type driverConnection interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.Pinger
	driver.SessionResetter
	driver.Validator
}

// A connection is used by one goroutine at a time, as [sql.DB] promises.
type connection struct {
	driverConnection
	alarm alarm
	// kept are the statements that are not in use, by their text.
	kept map[string]*statement
}

func (c *connection) PrepareContext(ctx context.Context, text string) (driver.Stmt, error) {
	if s := c.kept[text]; s != nil {
		delete(c.kept, text)
		return s, nil
	}
	compiled, err := c.driverConnection.PrepareContext(ctx, text)
	if err != nil {
		return nil, c.alarm.on(err)
	}
	return &statement{compiled.(driverStatement), c, text}, nil
}

func (c *connection) Close() error {
	return errors.Join(c.forget(), c.driverConnection.Close())
}

func (c *connection) forget() (err error) {
	for _, s := range c.kept {
		err = errors.Join(err, s.driverStatement.Close())
	}
	clear(c.kept)
	return err
}

type driverStatement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

type statement struct {
	driverStatement
	connection *connection
	text       string
}

func (s *statement) ExecContext(ctx context.Context, args []driver.NamedValue) (driver.Result, error) {
	result, err := s.driverStatement.ExecContext(ctx, args)
	return result, s.connection.alarm.on(err)
}

func (s *statement) QueryContext(ctx context.Context, args []driver.NamedValue) (driver.Rows, error) {
	found, err := s.driverStatement.QueryContext(ctx, args)
	if err != nil {
		return nil, s.connection.alarm.on(err)
	}
	return rows{found, s.connection.alarm}, nil
}

// Close keeps the statement for its next use. The driver has reset it, so it holds no lock and no argument.
func (s *statement) Close() (err error) {
	c := s.connection
	if c.kept[s.text] != nil { // it was used within itself
		return s.driverStatement.Close()
	}
	if len(c.kept) == maxKept {
		err = c.forget() // those that matter are soon back
	}
	c.kept[s.text] = s
	return err
}

type rows struct {
	driver.Rows
	alarm alarm
}

func (r rows) Next(columns []driver.Value) error { return r.alarm.on(r.Rows.Next(columns)) }
