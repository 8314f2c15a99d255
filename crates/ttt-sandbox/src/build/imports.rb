# For each file that is named, prints its index and the path of each file that it requires.

require "ripper"

ARGV.each_with_index do |file, index|
  last_word = nil
  Ripper.lex(File.read(file)).each do |_place, kind, text|
    is_required = %w[require require_relative load].include?(last_word)
    puts "#{index} #{text}" if is_required && kind == :on_tstring_content
    last_word = text unless %i[on_sp on_lparen on_tstring_beg].include?(kind)
  end
end
