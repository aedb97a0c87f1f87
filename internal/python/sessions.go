package python

import (
	"fmt"
	"slices"
	"sync"
	"time"
)

const (
	idleTime = 30 * time.Minute
	// maxIdle is how many conversations' kernels wait for their next job. As many subtasks' may, so that they displace none of those.
	maxIdle = 4
	// maxRemembered is how many sessions wait, with a kernel or only with plain values.
	maxRemembered = 32

	displaced = "other work needed its place"
)

// An Owner has variables of its own: a conversation, or one of its subtasks.
type Owner struct{ Conversation, Subtask string }

// A Session is an owner's variables. It serves one job at a time.
type Session struct {
	owner  Owner
	kernel *kernel
	// lost is a clause that says why the last kernel is gone, if there was one.
	lost string
	// values are the plain variables after the last job that ran to its end, for the next kernel.
	// A kernel whose view is outdated cannot be asked for them, since its code would run meanwhile.
	values string
	// call names the last job.
	call string
	idle *time.Timer
}

func (s *Session) lose(why string) {
	if s.kernel != nil {
		s.kernel.end()
		s.kernel, s.lost = nil, why
	}
}

// Sessions are those that wait for their next job. The zero value is ready for use, and safe for concurrent use.
type Sessions struct {
	mu sync.Mutex
	// waiting has the latest last.
	waiting []*Session
}

// Take returns an owner's session, which the caller must hand to [Sessions.Keep]. Last names the job that the
// owner remembers as its last, if any. A session that ran another since has variables from a different past.
func (s *Sessions) Take(owner Owner, last string) *Session {
	s.mu.Lock()
	defer s.mu.Unlock()
	fresh := &Session{owner: owner, call: last}
	at := slices.IndexFunc(s.waiting, func(session *Session) bool { return session.owner == owner })
	switch {
	case at >= 0 && s.waiting[at].call == last:
		return s.take(at)
	case at >= 0:
		s.take(at).lose("")
		fresh.lost = "the user went back in the conversation, or went on with it elsewhere"
	case last != "":
		fresh.lost = "Steward was restarted, or Python was not used for a long time"
	}
	return fresh
}

func (s *Sessions) take(at int) *Session {
	session := s.waiting[at]
	session.idle.Stop()
	s.waiting = slices.Delete(s.waiting, at, at+1)
	return session
}

// Keep takes back a session, whose last job is now the one named call.
func (s *Sessions) Keep(session *Session, call string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var idle *time.Timer
	idle = time.AfterFunc(idleTime, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if session.idle == idle && slices.Contains(s.waiting, session) {
			session.lose(fmt.Sprintf("it was not used for %.0f minutes", idleTime.Minutes()))
		}
	})
	session.call, session.idle = call, idle
	s.waiting = append(s.waiting, session)

	peers := slices.DeleteFunc(slices.Clone(s.waiting), func(other *Session) bool {
		return other.kernel == nil || (other.owner.Subtask == "") != (session.owner.Subtask == "")
	})
	if len(peers) > maxIdle {
		peers[0].lose(displaced)
	}
	if len(s.waiting) > maxRemembered {
		s.take(0).lose("")
	}
}

// Displace ends an owner's waiting kernel, if it has one. Its plain variables stay for the next.
func (s *Sessions) Displace(owner Owner) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if at := slices.IndexFunc(s.waiting, func(session *Session) bool { return session.owner == owner }); at >= 0 {
		s.waiting[at].lose(displaced)
	}
}

// End ends an owner's session, if it has one.
func (s *Sessions) End(owner Owner) { s.endIf(func(other Owner) bool { return other == owner }) }

// Close ends all the sessions.
func (s *Sessions) Close() { s.endIf(func(Owner) bool { return true }) }

func (s *Sessions) endIf(chosen func(Owner) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for at, session := range slices.Backward(s.waiting) {
		if chosen(session.owner) {
			s.take(at).lose("")
		}
	}
}
