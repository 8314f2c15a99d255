# With TTT_SKIP_SLEEPS, a program with one thread skips each sleep of under 6 seconds, up to 5 minutes in all.

if ENV["TTT_SKIP_SLEEPS"]
  skipped = 0
  Object.prepend(Module.new do
    private define_method(:sleep) { |seconds = nil|
      is_skipped = seconds && seconds < 6 && skipped < 300 && Thread.list.one?
      next seconds ? super(seconds) : super() unless is_skipped

      skipped += seconds
      seconds.round
    }
  end)
end

# RubyGems takes most of Ruby's time to start, so with TTT_SKIP_SLEEPS it is loaded only if it is needed.
if ENV["TTT_SKIP_SLEEPS"]
  autoload :Gem, "rubygems"
  autoload :RbConfig, "rbconfig"
  Object.prepend(Module.new do
    private define_method(:require) { |name|
      begin
        super(name)
      rescue LoadError
        raise unless super("rubygems")

        retry
      end
    }
  end)
else
  require "rubygems"
end
