"""Reports: the workbook, the inbox, and the marks that the reader makes in them."""
