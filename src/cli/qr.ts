export async function qrLines(text: string): Promise<string[]> {
  const { default: qrcode } = await import('qrcode');
  const rows = (await qrcode.toString(text, { type: 'utf8', margin: 4, errorCorrectionLevel: 'L' })).split('\n');
  // Black on white, whatever the terminal's theme.
  return process.stdout.isTTY ? rows.map((row) => `\u001b[30;107m${row}\u001b[0m`) : rows;
}
