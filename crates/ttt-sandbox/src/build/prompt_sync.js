// Stands in for the module prompt-sync where that is not installed, as in a download of a class.

const fs = require("fs");

module.exports = () => {
  const terminal = fs.openSync("/dev/tty", "r");
  const prompt = (question, fallback) => {
    const options = typeof question === "object" ? question : { ask: question, value: fallback };
    process.stdout.write(String(options.ask || ""));
    const bytes = Buffer.alloc(4096);
    const line = bytes.toString("utf8", 0, fs.readSync(terminal, bytes, 0, bytes.length, null));
    return line.replace(/\n$/, "") || (typeof options.value === "string" ? options.value : "");
  };
  prompt.hide = prompt;
  return prompt;
};
