# A game for two that takes a row and a column, and forgets the diagonal from the top right.
LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8]].freeze

def show(grid)
  grid.each_slice(3) { |row| puts row.join(" ") }
end

def ask(grid, mark)
  loop do
    print "#{mark}, which row and column? "
    row, column = gets.match(/\A([1-3]) ([1-3])$/)&.captures&.map(&:to_i)
    return 3 * row + column - 4 if row && grid[3 * row + column - 4] == "."

    puts "That is no empty square."
  end
end

grid = ["."] * 9
winner = "XOXOXOXOX".chars.find do |mark|
  show(grid)
  grid[ask(grid, mark)] = mark
  LINES.any? { |line| line.all? { |square| grid[square] == mark } }
end
show(grid)
puts winner ? "#{winner} wins!" : "It's a draw."
