/** The encodings in which spreadsheets commonly save. The command line takes any that a browser knows. */
export const encodings = new Map([
  ['utf-8', 'UTF-8'],
  ['utf-16le', 'UTF-16'],
  ['windows-1252', 'Western (Windows)'],
  ['macintosh', 'Western (old Mac)'],
  ['windows-1250', 'Central European'],
  ['windows-1257', 'Baltic'],
  ['windows-1251', 'Cyrillic'],
  ['windows-1253', 'Greek'],
  ['windows-1254', 'Turkish'],
  ['windows-1255', 'Hebrew'],
  ['windows-1256', 'Arabic'],
  ['windows-874', 'Thai'],
  ['gb18030', 'Chinese (simplified)'],
  ['big5', 'Chinese (traditional)'],
  ['shift_jis', 'Japanese'],
  ['euc-kr', 'Korean'],
]);
