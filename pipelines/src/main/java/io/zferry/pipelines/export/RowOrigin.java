package io.zferry.pipelines.export;

import io.zferry.rows.RowSet;
import java.io.IOException;
import java.io.Serializable;

/** Runs an export's query, on a worker. The pieces that it gives must be serializable. */
public interface RowOrigin extends Serializable {
  RowSet rows() throws IOException;
}
