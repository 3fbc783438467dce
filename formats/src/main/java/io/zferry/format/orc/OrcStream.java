package io.zferry.format.orc;

import io.zferry.format.columnar.Compressor;
import io.zferry.format.columnar.Workspace;
import io.zferry.text.ByteSink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.PhysicalWriter;
import org.apache.orc.impl.StreamName;

/** One stream of a column in a stripe, compressed a chunk at a time as it fills. */
final class OrcStream {

  private static final int HEADER_BYTES = 3;

  /**
   * After a chunk that shrinks this little, as random keys do, the next ones are not compressed.
   */
  private static final double POOR_RATIO = 0.91;

  private static final int PLAIN_CHUNKS = 15;

  private final StreamName name;
  private final Compressor compressor;
  private final int fullBytes;
  private final int mostBytes;
  private final ByteSink sink = new ByteSink();
  private final List<ByteBuffer> chunks = new ArrayList<>();
  private long chunkBytes;
  private int plainChunks;
  private boolean leftOut;

  OrcStream(int column, Kind kind, Workspace workspace) {
    this.name = new StreamName(column, kind);
    this.compressor = new Compressor(workspace);
    this.fullBytes = workspace.chunkBytes();
    this.mostBytes = workspace.mostChunkBytes();
  }

  ByteSink sink() {
    return sink;
  }

  long heldBytes() {
    return chunkBytes + sink.size();
  }

  /** Keeps the stream out of the current stripe. */
  void leaveOut() {
    leftOut = true;
  }

  void compressIfFull() {
    if (sink.size() >= fullBytes) {
      compress();
    }
  }

  void flush(PhysicalWriter file) throws IOException {
    compress();
    PhysicalWriter.OutputReceiver receiver = file.createDataStream(name);
    for (ByteBuffer chunk : chunks) {
      receiver.output(chunk);
    }
    if (leftOut) {
      receiver.suppress();
    }
    chunks.clear();
    chunkBytes = 0;
    leftOut = false;
  }

  private void compress() {
    for (int start = 0; start < sink.size(); start += mostBytes) {
      int length = Math.min(mostBytes, sink.size() - start);
      if (plainChunks > 0) {
        plainChunks--;
        addChunk(sink.bytes(), start, length, true);
        continue;
      }
      ByteSink frame = compressor.compress(sink.bytes(), start, length);
      plainChunks = length >= fullBytes && frame.size() > POOR_RATIO * length ? PLAIN_CHUNKS : 0;
      if (frame.size() < length) {
        addChunk(frame.bytes(), 0, frame.size(), false);
      } else {
        addChunk(sink.bytes(), start, length, true);
      }
    }
    sink.resize(0);
  }

  private void addChunk(byte[] bytes, int start, int length, boolean original) {
    byte[] chunk = new byte[HEADER_BYTES + length];
    System.arraycopy(bytes, start, chunk, HEADER_BYTES, length);
    int header = length << 1 | (original ? 1 : 0);
    for (int i = 0; i < HEADER_BYTES; i++) {
      chunk[i] = (byte) (header >>> 8 * i);
    }
    chunks.add(ByteBuffer.wrap(chunk));
    chunkBytes += chunk.length;
  }
}
