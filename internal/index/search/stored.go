package search

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/parallel"
)

// A Store keeps an index between processes, for one build, project and configuration. Read returns
// what was last written, or nil if that is lost or damaged.
type Store interface {
	Read() []byte
	Write([]byte)
}

// minStoredBytes is the size of text that takes longer to index than the store takes to read or write.
const minStoredBytes = 200 << 10

func weigh(documents []*graph.Document, which []int) (bytes int) {
	for _, i := range which {
		bytes += len(documents[i].Text)
	}
	return bytes
}

// A record is its key, the length of its body, and a body of 32-bit words.
const recordHeader = 12

var order = binary.LittleEndian

// keyBuffers hold a part of a text while it is summed, since crc32 takes only bytes.
var keyBuffers = sync.Pool{New: func() any { return new([8 << 10]byte) }}

// keyOf identifies all that a document's part of the index depends on.
func keyOf(document *graph.Document) uint64 {
	key := hashOf(emptyHash, document.Path)
	buffer := keyBuffers.Get().(*[8 << 10]byte)
	defer keyBuffers.Put(buffer)
	sum := uint32(0)
	for text := document.Text; text != ""; {
		n := copy(buffer[:], text)
		sum, text = crc32.Update(sum, crc32.IEEETable, buffer[:n]), text[n:]
	}
	return uint64(hashOf(key, words(nil, sum, uint32(len(document.Text)), uint32(len(document.Nodes)))))
}

func words(data []byte, values ...uint32) []byte {
	for _, value := range values {
		data = order.AppendUint32(data, value)
	}
	return data
}

func encodeFiles(documents []*graph.Document, files []*file) []byte {
	records := make([][]byte, len(files))
	parallel.For(len(files), func(i int) { records[i] = encodeFile(documents[i], files[i]) })
	return slices.Concat(records...)
}

func encodeFile(document *graph.Document, f *file) []byte {
	const wordBytes, counts, pieceWords = 4, 3, 5
	record := make([]byte, recordHeader, recordHeader+wordBytes*(counts+pieceWords*len(f.pieces))+len(f.postings)+len(f.lines))
	record = words(record, f.language, uint32(len(f.pieces)), uint32(len(f.postings)))
	for _, p := range f.pieces {
		record = words(record, p.start, p.end, p.node, p.lastTerm, p.length)
	}
	record = append(append(record, f.postings...), f.lines...)
	order.PutUint64(record, keyOf(document))
	order.PutUint32(record[8:], uint32(len(record)-recordHeader))
	return record
}

// readRecords returns each whole record by its key.
func readRecords(data []byte) map[uint64][]byte {
	records := map[uint64][]byte{}
	for len(data) >= recordHeader {
		end := recordHeader + uint64(order.Uint32(data[8:]))
		if end > uint64(len(data)) {
			break
		}
		records[order.Uint64(data)], data = data[:end], data[end:]
	}
	return records
}

// decodeFile returns a document's part of the index, or nil if no record has it.
func decodeFile(records map[uint64][]byte, document *graph.Document) *file {
	if len(records) == 0 {
		return nil
	}
	record := records[keyOf(document)]
	if record == nil {
		return nil
	}
	body := record[recordHeader:]
	next := func() uint32 {
		value := order.Uint32(body)
		body = body[4:]
		return value
	}
	f := &file{language: next(), pieces: make([]piece, next())}
	postings := next()
	for i := range f.pieces {
		f.pieces[i] = piece{next(), next(), next(), next(), next()}
	}
	f.postings, f.lines = body[:postings], body[postings:]
	return f
}
