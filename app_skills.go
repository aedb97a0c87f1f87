//go:build desktop || dev

package main

import "steward/protocol"

//revive:disable:exported // see App

func (a *App) Skills() (protocol.Skills, error) { return a.engine().Skills() }

func (a *App) SkillText(skill protocol.Skill) (string, error) { return a.engine().SkillText(skill) }

func (a *App) SwitchSkill(name string, on bool) error { return a.engine().SwitchSkill(name, on) }

func (a *App) TrustFolder(folder string, trusted bool) error {
	return a.engine().TrustFolder(folder, trusted)
}
