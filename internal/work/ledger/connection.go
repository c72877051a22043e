package ledger

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"github.com/docugraph/docugraph/internal/base/store"
)

// connectionFolder lies beside the ledger, and has a file for each connection that has claimed something.
const connectionFolder = "connections"

// A Connection is one client's connection to a server. It shows other processes that it is open by
// locking a file, and the operating system ends that lock however the server ends.
type Connection struct {
	id    string
	mutex sync.Mutex              // guards locks
	locks map[string]*flock.Flock // by folder, since one server may write to several ledgers
}

// NewConnection returns a connection. It writes nothing until Announce.
func NewConnection() *Connection {
	return &Connection{id: rand.Text()[:12], locks: map[string]*flock.Flock{}}
}

// ID returns the name that claims record; it is empty for a nil connection.
func (c *Connection) ID() string {
	if c == nil {
		return ""
	}
	return c.id
}

// Announce shows the users of a ledger that the connection is open. The caller holds the ledger's lock.
func (c *Connection) Announce(at Location) error {
	if c == nil {
		return nil
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	folder := filepath.Join(at.dir, connectionFolder)
	if c.locks[folder] != nil {
		return nil
	}
	if err := errors.Join(store.CreateIgnored(at.dir), os.MkdirAll(folder, 0o777)); err != nil {
		return at.unwritable(err)
	}
	others, _ := os.ReadDir(folder) // files that killed servers left do no harm
	for _, other := range others {
		if !at.IsConnected(other.Name()) {
			_ = os.Remove(filepath.Join(folder, other.Name()))
		}
	}
	lock := flock.New(filepath.Join(folder, c.id), flock.SetPermissions(0o666))
	if err := lock.Lock(); err != nil {
		return at.unwritable(err)
	}
	c.locks[folder] = lock
	return nil
}

// Close ends the connection.
func (c *Connection) Close() (err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, lock := range c.locks {
		err = errors.Join(err, lock.Close())
		_ = os.Remove(lock.Path()) // else the next Announce removes it
	}
	clear(c.locks)
	return err
}

// IsConnected reports whether the connection with an ID is still open.
func (at Location) IsConnected(id string) bool {
	probe := flock.New(filepath.Join(at.dir, connectionFolder, filepath.Base(id)), flock.SetFlag(os.O_RDONLY))
	defer func() { _ = probe.Close() }()
	isFree, err := probe.TryRLock()
	return err == nil && !isFree
}
