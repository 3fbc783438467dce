package io.zferry.format.orc;

import io.zferry.batch.StructColumn;
import io.zferry.format.columnar.ColumnarFile;
import io.zferry.format.columnar.Compression;
import io.zferry.format.columnar.Deflate;
import io.zferry.format.columnar.FileChecksums;
import io.zferry.format.columnar.Workspace;
import io.zferry.schema.ColumnSpec;
import io.zferry.schema.ColumnType;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcUtils;
import org.apache.orc.PhysicalWriter;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.apache.orc.protobuf.ByteString;

/**
 * An ORC file. Its streams are encoded here a batch at a time, and orc-core lays out the stripes
 * and footers. orc-core's own encoders take one value a call, and without a row index they write
 * statistics that say every column is empty.
 */
public final class OrcStripes implements ColumnarFile {
  private final TypeDescription type;
  private final PhysicalWriter file;
  private final Workspace workspace;
  private final OrcColumn root;
  private final boolean zlib;
  private final FileChecksums checksums;
  private final OrcProto.Footer.Builder footer = OrcProto.Footer.newBuilder();

  /** The compression is {@link Deflate}, which needs no native library, or else Zstandard. */
  public OrcStripes(TableSchema schema, OutputStream out, Compression compression)
      throws IOException {
    checksums = new FileChecksums(schema);
    zlib = compression instanceof Deflate;
    type = struct(schema.columns());
    workspace = new Workspace(columns(), compression);
    root = new OrcStruct(schema.columns(), type, workspace);
    // With no Configuration, nothing of Hadoop starts.
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(new Properties(), null)
            .setSchema(type)
            .compress(zlib ? CompressionKind.ZLIB : CompressionKind.ZSTD)
            .bufferSize(workspace.mostChunkBytes())
            .enforceBufferSize()
            .blockPadding(false);
    FSDataOutputStream counted = new FSDataOutputStream(checksums.watching(out), null);
    file = new PhysicalFsWriter(counted, options, new WriterEncryptionVariant[0]);
    file.writeHeader();
  }

  @Override
  public int columns() {
    return type.getMaximumId();
  }

  @Override
  public void append(StructColumn batch) {
    root.append(batch);
  }

  @Override
  public long heldBytes() {
    return root.heldBytes();
  }

  @Override
  public void flush(long rows) throws IOException {
    OrcProto.StripeFooter.Builder stripe =
        OrcProto.StripeFooter.newBuilder().setWriterTimezone("UTC");
    checksums.beginStripe();
    root.flush(file, stripe);
    OrcProto.StripeInformation.Builder place =
        OrcProto.StripeInformation.newBuilder().setNumberOfRows(rows);
    file.finalizeStripe(stripe, place);
    checksums.endStripe(rows);
    footer.addStripes(place).setNumberOfRows(footer.getNumberOfRows() + rows);
  }

  @Override
  public void finish() throws IOException {
    root.finish(file);
    footer
        .addMetadataBuilder()
        .setName(FileChecksums.KEY)
        .setValue(ByteString.copyFromUtf8(checksums.value()));
    file.writeFileMetadata(OrcProto.Metadata.newBuilder());
    file.writeFileFooter(
        footer
            .setNumberOfRows(footer.getNumberOfRows())
            .addAllTypes(OrcUtils.getOrcTypes(type))
            .setRowIndexStride(0)
            .setCalendar(OrcProto.CalendarKind.PROLEPTIC_GREGORIAN)
            .setWriter(OrcFile.WriterImplementation.ORC_JAVA.getId()));
    file.writePostScript(
        OrcProto.PostScript.newBuilder()
            .setMagic(OrcFile.MAGIC)
            .addVersion(OrcFile.Version.V_0_12.getMajor())
            .addVersion(OrcFile.Version.V_0_12.getMinor())
            .setWriterVersion(OrcFile.WriterVersion.ORC_14.getId())
            .setCompression(zlib ? OrcProto.CompressionKind.ZLIB : OrcProto.CompressionKind.ZSTD)
            .setCompressionBlockSize(workspace.mostChunkBytes()));
    file.flush();
  }

  @Override
  public void release() {
    workspace.release();
  }

  private static TypeDescription struct(List<ColumnSpec> fields) {
    TypeDescription struct = TypeDescription.createStruct();
    fields.forEach(field -> struct.addField(field.name(), describe(field.type())));
    return struct;
  }

  private static TypeDescription describe(ColumnType type) {
    return switch (type.kind()) {
      case INTEGER -> TypeDescription.createLong();
      case DECIMAL, WIDE_DECIMAL ->
          TypeDescription.createDecimal().withScale(type.scale()).withPrecision(type.precision());
      case BOOLEAN -> TypeDescription.createBoolean();
      case DOUBLE -> TypeDescription.createDouble();
      case TEXT -> TypeDescription.createString();
      case BYTES -> TypeDescription.createBinary();
      case DATE -> TypeDescription.createDate();
      case TIMESTAMP -> TypeDescription.createTimestamp();
      case STRUCT -> struct(type.fields());
      case LIST -> TypeDescription.createList(struct(type.fields()));
    };
  }
}
