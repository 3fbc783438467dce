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
import java.util.Collections;
import java.util.Iterator;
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
    private final Iterator<ReadRowsResponse> responses;
    private Decoder block = DecoderFactory.get().binaryDecoder(new byte[0], null);
    private long left;

    Rows(StreamPiece piece) {
      row = AvroValue.of(new Schema.Parser().setValidate(false).parse(piece.avroSchema));
      batch = new ColumnBuilder(row.type());
      client = piece.service.client();
      responses =
          piece.stream == null
              ? Collections.emptyIterator()
              : client
                  .readRowsCallable()
                  .call(ReadRowsRequest.newBuilder().setReadStream(piece.stream).build())
                  .iterator();
    }

    @Override
    public TableSchema schema() {
      return new TableSchema(row.type().fields());
    }

    @Override
    public @Nullable StructColumn next() throws IOException {
      try {
        while (left == 0 && responses.hasNext()) {
          ReadRowsResponse response = responses.next();
          block =
              DecoderFactory.get()
                  .binaryDecoder(
                      response.getAvroRows().getSerializedBinaryRows().toByteArray(), null);
          left = response.getRowCount();
        }
      } catch (ApiException refused) {
        throw StorageRead.failure(refused);
      }
      for (; left > 0 && batch.size() < BATCH_ROWS; left--) {
        row.reader().read(block, batch);
      }
      return batch.size() == 0 ? null : (StructColumn) batch.build();
    }

    @Override
    public void close() {
      client.shutdownNow();
    }
  }
}
