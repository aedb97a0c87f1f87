//go:build desktop || dev

package main

import "steward/protocol"

//revive:disable:exported // see App

func (a *App) Reminders() (protocol.Reminders, error) { return a.engine().Reminders() }

func (a *App) SaveReminder(draft protocol.ReminderDraft) (protocol.StoredReminder, error) {
	return a.engine().SaveReminder(draft)
}

func (a *App) CancelReminder(id string) error { return a.engine().CancelReminder(id) }

func (a *App) RestoreReminder(id string) error { return a.engine().RestoreReminder(id) }

func (a *App) SnoozeAlarm(id string, minutes int) error { return a.engine().SnoozeAlarm(id, minutes) }
