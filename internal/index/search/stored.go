package search

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/docugraph/docugraph/graph"
)

// A Store keeps an index between processes, for one build, project and configuration. It changes
// speed alone: whatever it loses or damages is indexed again.
type Store interface {
	Read() []byte
	Write([]byte)
}

// worthStoring is the size of text that takes longer to index than the store takes to read or write.
const worthStoring = 200 << 10

func weigh(documents []*graph.Document, which []int) (bytes int) {
	for _, i := range which {
		bytes += len(documents[i].Text)
	}
	return bytes
}

// A record is its key, the length and checksum of its body, and a body of 32-bit words.
const recordHeader = 16

var order = binary.LittleEndian

// keyOf identifies all that a document's part of the index depends on.
func keyOf(document *graph.Document) uint64 {
	key := hashOf(emptyHash, document.Path)
	var buffer [8 << 10]byte
	sum := uint32(0)
	for text := document.Text; text != ""; {
		n := copy(buffer[:], text)
		sum, text = crc32.Update(sum, crc32.IEEETable, buffer[:n]), text[n:]
	}
	return uint64(hashOf(key, words(nil, sum, uint32(len(document.Text)), uint32(len(document.Nodes)))))
}

func words[T ~uint32](data []byte, values ...T) []byte {
	for _, value := range values {
		data = order.AppendUint32(data, uint32(value))
	}
	return data
}

func encodeFiles(documents []*graph.Document, files []*file) (data []byte) {
	var body []byte
	for i, f := range files {
		body = words(body[:0], f.language, uint32(len(f.pieces)), uint32(len(f.postings)))
		for _, p := range f.pieces {
			body = words(body, p.start, p.end, p.node, p.lastTerm, p.length)
		}
		body = words(words(body, f.postings...), f.lines...)
		data = order.AppendUint64(data, keyOf(documents[i]))
		data = append(words(data, uint32(len(body)), crc32.ChecksumIEEE(body)), body...)
	}
	return data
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

// decodeFile returns a document's part of the index, or nil if no sound record has it.
func decodeFile(records map[uint64][]byte, document *graph.Document) *file {
	if len(records) == 0 {
		return nil
	}
	record := records[keyOf(document)]
	if len(record) <= recordHeader || crc32.ChecksumIEEE(record[recordHeader:]) != order.Uint32(record[12:]) {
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
	rest := make([]Posting, len(body)/4)
	for i := range rest {
		rest[i] = Posting(order.Uint32(body[4*i:]))
	}
	f.postings, f.lines = rest[:postings], rest[postings:]
	return f
}
