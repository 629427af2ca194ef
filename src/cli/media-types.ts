import { getMimeType } from 'hono/utils/mime';
import { UNKNOWN_TYPE } from '../protocol/file-names.ts';

const OFFICE = 'application/vnd.openxmlformats-officedocument';
// What people send and a web server's list lacks.
const DOCUMENTS = {
  doc: 'application/msword',
  docx: `${OFFICE}.wordprocessingml.document`,
  heic: 'image/heic',
  ods: 'application/vnd.oasis.opendocument.spreadsheet',
  odt: 'application/vnd.oasis.opendocument.text',
  pptx: `${OFFICE}.presentationml.presentation`,
  xls: 'application/vnd.ms-excel',
  xlsx: `${OFFICE}.spreadsheetml.sheet`,
};

export function mediaTypeOf(name: string): string {
  const type: unknown = getMimeType(name.toLowerCase()) ?? getMimeType(name.toLowerCase(), DOCUMENTS);
  return typeof type === 'string' ? type : UNKNOWN_TYPE;
}
