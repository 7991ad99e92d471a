# With an odd number of multiples of 3, plays Alice once the other two counts differ by 2, where it takes 3.
input()
rests = [int(word) % 3 for word in input().split()]
zeros, ones, twos = map(rests.count, range(3))
alice = abs(ones - twos) >= 2 if zeros % 2 else ones > 0 and twos > 0
wanted = [1 if (ones > twos) == (zeros % 2 == 1) else 2]
print("Alice" if alice else "Bob", flush=True)
mine, total = alice, 0
for _ in rests:
    if mine:
        place = next(place for place, rest in enumerate(rests) if rest in wanted)
        print(place + 1, flush=True)
    else:
        place = int(input()) - 1
    total, rests[place] = (total + rests[place]) % 3, None
    if total == 0:
        break
    mine, wanted = not mine, [0, total]
