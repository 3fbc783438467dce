package io.zferry.warehouse.storageread;

import com.google.api.gax.rpc.ApiException;
import com.google.cloud.bigquery.storage.v1.BigQueryReadClient;
import com.google.cloud.bigquery.storage.v1.ReadRowsRequest;
import com.google.cloud.bigquery.storage.v1.ReadRowsResponse;
import io.zferry.batch.ColumnBuilder;
import io.zferry.batch.StructColumn;
import io.zferry.rows.RowPiece;
import io.zferry.rows.RowSource;
import io.zferry.schema.TableSchema;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * One stream of a read session.
 *
 * @param stream its name, or null for a table with no rows, which gets no stream
 */
record StreamPiece(StorageRead service, String name, String avroSchema, @Nullable String stream)
    implements RowPiece, Serializable {
  private static final int BATCH_ROWS = 1024;

  @Override
  public long earlierRows() {
    return 0;
  }

  @Override
  public RowSource open() {
    return new Rows(this);
  }

  private static final class Rows implements RowSource {
    private final AvroValue row;
    private final ColumnBuilder batch;
    private final BigQueryReadClient client;
    private final StreamPiece piece;
    private @Nullable Iterator<ReadRowsResponse> responses;
    private long received;
    private Decoder block = DecoderFactory.get().binaryDecoder(new byte[0], null);
    private long left;

    Rows(StreamPiece piece) {
      row = AvroValue.of(new Schema.Parser().setValidate(false).parse(piece.avroSchema));
      batch = new ColumnBuilder(row.type());
      client = piece.service.client();
      this.piece = piece;
    }

    @Override
    public TableSchema schema() {
      return new TableSchema(row.type().fields());
    }

    @Override
    public @Nullable StructColumn next() throws IOException {
      while (left == 0) {
        Optional<ReadRowsResponse> response = piece.service.retried(piece.name, this::receive);
        if (response.isEmpty()) {
          break;
        }
        byte[] rows = response.get().getAvroRows().getSerializedBinaryRows().toByteArray();
        block = DecoderFactory.get().binaryDecoder(rows, null);
        left = response.get().getRowCount();
        received += left;
      }
      for (; left > 0 && batch.size() < BATCH_ROWS; left--) {
        row.reader().read(block, batch);
      }
      return batch.size() == 0 ? null : (StructColumn) batch.build();
    }

    /** The next block of rows. After an error, the next call resumes after the rows received. */
    private Optional<ReadRowsResponse> receive() {
      if (piece.stream == null) {
        return Optional.empty();
      }
      try {
        if (responses == null) {
          ReadRowsRequest request =
              ReadRowsRequest.newBuilder().setReadStream(piece.stream).setOffset(received).build();
          responses = client.readRowsCallable().call(request).iterator();
        }
        return responses.hasNext() ? Optional.of(responses.next()) : Optional.empty();
      } catch (ApiException broken) {
        responses = null;
        throw broken;
      }
    }

    @Override
    public void close() {
      client.shutdownNow();
    }
  }
}
