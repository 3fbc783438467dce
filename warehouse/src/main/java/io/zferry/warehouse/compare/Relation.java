package io.zferry.warehouse.compare;

import io.zferry.schema.TableSchema;

/**
 * Rows that SQL can select from.
 *
 * @param name what the user calls them
 * @param sql a table's name, or a query in brackets
 */
public record Relation(String name, String sql, TableSchema schema) {}
