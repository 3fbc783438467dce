package io.zferry.format.orc;

import io.zferry.batch.Column;
import io.zferry.format.columnar.Workspace;
import io.zferry.schema.ColumnType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.ColumnEncoding;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.PhysicalWriter;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.StreamName;

/** One column of a stripe. This class keeps its NULLs and counts, and a subclass its values. */
abstract class OrcColumn {
  final Workspace workspace;
  final List<OrcColumn> children = new ArrayList<>();
  private final int id;
  private final List<OrcStream> streams = new ArrayList<>();
  private final OrcStream present;
  private final Bits nulls = new Bits();
  private final OrcStatistics ofStripe;
  private final OrcStatistics ofFile;
  private int positions;

  OrcColumn(TypeDescription type, Workspace workspace) {
    this.id = type.getId();
    this.workspace = workspace;
    ofStripe = new OrcStatistics(type);
    ofFile = new OrcStatistics(type);
    present = new OrcStream(id, Kind.PRESENT, workspace);
    streams.add(present);
  }

  static OrcColumn of(ColumnType type, TypeDescription orc, Workspace workspace) {
    return switch (type.kind()) {
      case INTEGER, DATE -> new OrcIntegers(orc, workspace);
      case DECIMAL, WIDE_DECIMAL -> new OrcDecimals(orc, workspace);
      case BOOLEAN -> new OrcBooleans(orc, workspace);
      case DOUBLE -> new OrcDoubles(orc, workspace);
      case TEXT, BYTES -> new OrcStrings(orc, workspace);
      case TIMESTAMP -> new OrcTimestamps(orc, workspace);
      case STRUCT -> new OrcStruct(type.fields(), orc, workspace);
      case LIST -> new OrcList(type.fields(), orc, workspace);
    };
  }

  /** Encodes the {@code count} values of a column that are not NULL. */
  abstract void appendValues(Column column, int count);

  /** Completes the streams of a stripe that has {@code count} values, and names their encoding. */
  abstract ColumnEncoding.Builder finishValues(int count);

  static ColumnEncoding.Builder encoding(ColumnEncoding.Kind kind) {
    return ColumnEncoding.newBuilder().setKind(kind);
  }

  final OrcStream stream(Kind kind) {
    OrcStream stream = new OrcStream(id, kind, workspace);
    streams.add(stream);
    return stream;
  }

  /** Appends a batch. ORC keeps nothing of a member in the rows where its parent is NULL. */
  final void append(Column column) {
    if (column.nullCount() > 0) {
      nulls.fillTo(positions);
      nulls.add(column.nulls(), column.size());
    }
    positions += column.size();
    ofStripe.add(column);
    appendValues(column, column.size() - column.nullCount());
    for (OrcStream stream : streams) {
      stream.compressIfFull();
    }
  }

  /** Counts a bit for each position, so that a stripe of constants ends too. */
  long heldBytes() {
    long bytes = positions / 8;
    for (OrcStream stream : streams) {
      bytes += stream.heldBytes();
    }
    for (OrcColumn child : children) {
      bytes += child.heldBytes();
    }
    return bytes;
  }

  final void flush(PhysicalWriter file, OrcProto.StripeFooter.Builder stripe) throws IOException {
    int values = (int) ofStripe.values();
    if (values < positions) {
      nulls.fillTo(positions);
      nulls.moveInverseTo(present.sink());
    } else {
      present.leaveOut();
    }
    stripe.addColumns(finishValues(values));
    for (OrcStream stream : streams) {
      stream.flush(file);
    }
    file.writeStatistics(new StreamName(id, Kind.STRIPE_STATISTICS), ofStripe.message());
    ofStripe.moveTo(ofFile);
    positions = 0;
    for (OrcColumn child : children) {
      child.flush(file, stripe);
    }
  }

  final void finish(PhysicalWriter file) throws IOException {
    file.writeStatistics(new StreamName(id, Kind.FILE_STATISTICS), ofFile.message());
    for (OrcColumn child : children) {
      child.finish(file);
    }
  }
}
